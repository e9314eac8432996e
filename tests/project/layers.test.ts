import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../host/package.ts';
import { folderWith } from '../support/files.ts';

const DEPCRUISE = join(ROOT, 'node_modules/dependency-cruiser/bin/dependency-cruise.mjs');

/** Each is a file and the file that it imports. */
const REFUSED = [
  ['core/engine/up.ts', 'core/replay/a.ts'],
  ['core/engine/out.ts', 'host/store/a.ts'],
  ['host/store/up.ts', 'host/http/a.ts'],
  ['host/http/out.ts', 'web/ui/a.ts'],
  ['web/ui/up.ts', 'web/pages/play/a.ts'],
  ['web/ui/new.ts', 'web/unlisted/a.ts'],
  ['web/pages/shop/across.ts', 'web/pages/play/a.ts'],
];
const ALLOWED = [
  ['core/replay/down.ts', 'core/engine/a.ts'],
  ['host/http/down.ts', 'core/replay/a.ts'],
  ['web/pages/play/down.ts', 'web/ui/a.ts'],
  ['web/pages/play/beside.ts', 'web/pages/play/a.ts'],
];

test('the linter refuses an import that goes up, or from page to page, even of a type', () => {
  const files = [...REFUSED, ...ALLOWED].flatMap(([from, to]) => [
    [from, `import type { A } from '${'../'.repeat(from.split('/').length - 1)}${to}';`],
    [to, 'export type A = 1;'],
  ]);
  const args = [DEPCRUISE, 'core', 'host', 'web', '-c', join(ROOT, '.dependency-cruiser.mjs'), '-T', 'json'];
  const { stdout } = spawnSync(process.execPath, args, { cwd: folderWith(Object.fromEntries(files)) });
  const errors = JSON.parse(String(stdout)).summary.violations.filter(({ rule }) => rule.severity === 'error');
  expect(errors.map(({ from, to }) => [from, to]).sort()).toEqual(REFUSED.toSorted());
});
