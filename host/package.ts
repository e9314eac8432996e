// Where this copy of Minosmith is installed. Nothing depends on the working folder.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Sandbox } from '../core/sandbox/machine.ts';

function findRoot(folder: string): string {
  if (existsSync(join(folder, 'package.json'))) return folder;
  if (dirname(folder) === folder) throw new Error('Minosmith cannot find its own package.json.');
  return findRoot(dirname(folder));
}

export const ROOT: string = findRoot(dirname(fileURLToPath(import.meta.url)));
export const DIST: string = join(ROOT, 'dist');
export const SHIPPED_PLUGINS: string = join(ROOT, 'plugins');
export const VERSION: string = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version;

let compiled: Sandbox | undefined;

export function sandbox(): Sandbox {
  compiled ??= new WebAssembly.Module(readFileSync(join(DIST, 'sandbox.wasm')));
  return compiled;
}
