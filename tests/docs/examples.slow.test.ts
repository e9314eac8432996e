import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { transformSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { auditPlugin } from '../../core/audit/audit.ts';
import { sandbox } from '../../host/package.ts';
import { openCatalogue } from '../../host/plugins/catalogue.ts';
import { DEFAULT_BASE } from '../../host/plugins/defaults.ts';
import { examplesOf, PAGES } from './examples.ts';

const TSC = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const node = (cwd: string, ...args: string[]) =>
  promisify(execFile)(process.execPath, args, { cwd }).then(
    () => 'passed',
    (error) => `${error.stdout}${error.stderr}`,
  );
const pages = PAGES.map((page) => ({ page, ...examplesOf(page) })).filter(({ ids, scripts }) => ids[0] ?? scripts[0]);

test('every block of code in the tutorial, the hooks and the recipes is one that runs here', () => {
  for (const name of ['docs/tutorial.md', 'docs/hooks.md', 'docs/recipes.md']) {
    const { blocks, ids, scripts } = pages.find(({ page }) => page === name);
    expect(new Set(ids).size + scripts.length).toBe(blocks.length);
  }
});

describe.for(pages)('$page', ({ ids, scripts, folder }) => {
  test.for(ids)('the plugin %s passes a short audit', (id) => {
    const { plugins, problems } = openCatalogue(folder);
    expect(problems).toEqual([]);
    let frames = 0;
    const settings = { base: DEFAULT_BASE, now: () => frames++, maxMs: 1500 };
    const { error, notes } = auditPlugin(sandbox(), plugins, plugins.get(id), settings);
    expect(error).toBeNull();
    // Games as short as these do not reach every hook.
    expect(notes.filter((note) => !note.includes('never fired')).join()).not.toContain('Warning');
  });

  if (ids.length > 0)
    test('its plugins have no type errors', async () => {
      const flags = '--noEmit --strict --skipLibCheck --target ES2023 --module Preserve'.split(' ');
      expect(await node(folder, TSC, ...flags, ...ids.map((id) => `${id}.ts`))).toBe('passed');
    });

  test.for(scripts)('script %# runs', async (script) => {
    const { code } = transformSync(script, { loader: 'ts' });
    expect(await node(folder, '--input-type=module', '--eval', code)).toBe('passed');
  });
});
