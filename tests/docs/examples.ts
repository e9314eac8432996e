import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../host/package.ts';
import { folderWith } from '../support/files.ts';

export const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter(
  (page) => page.endsWith('.md') && existsSync(join(ROOT, page)),
);

export function textOf(page: string): string {
  return readFileSync(join(ROOT, page), 'utf8');
}

/** A page's whole plugins, each saved as ID.ts, and its scripts, in a folder from which `minosmith` resolves. */
export function examplesOf(page: string) {
  const blocks = [...textOf(page).matchAll(/^```(?:ts|js)\n(.*?)^```/gms)].map(([, code]) => code);
  const plugins = blocks
    .filter((code) => code.includes('export default'))
    .map((code) => ({ id: /export default.*?\bid: '(.+?)'/s.exec(code)[1], code }));
  const scripts = blocks.filter((code) => code.includes("from 'minosmith'"));
  const folder = folderWith(Object.fromEntries(plugins.map(({ id, code }) => [`${id}.ts`, code])));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/minosmith'), 'junction');
  return { blocks, ids: plugins.map(({ id }) => id), scripts, folder };
}
