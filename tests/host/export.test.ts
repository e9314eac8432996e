import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { unpackCargo } from '../../core/export/cargo.ts';
import { minosmith } from '../support/cli.ts';
import { folderWith, plugin } from '../support/files.ts';

function gameIn(page: string) {
  return unpackCargo(/id="cargo">([^<]*)/.exec(readFileSync(page, 'utf8'))[1]).game;
}

test('a game holds its options and no path, and is the same each time', async () => {
  const mine = plugin('mine', "options: { bonus: { label: 'Bonus', default: 1, min: 0, max: 99 } }");
  const cwd = folderWith();
  const variant = `guideline+sprint:lines=20+${mine}:bonus=50`;
  for (const out of ['site', 'deep/game.ZIP']) await minosmith(['export', variant, '--out', out], { cwd });
  const game = gameIn(join(cwd, 'site/index.html'));
  expect(game.stack.variant).toBe('guideline+sprint:lines=20+mine:bonus=50');
  expect(game.stack.entries.at(-1).options).toEqual({ bonus: 50 });
  expect(JSON.stringify(game)).not.toContain(dirname(mine));
  const zipped = unzipSync(readFileSync(join(cwd, 'deep/game.ZIP')));
  expect(Object.keys(zipped)).toEqual(readdirSync(join(cwd, 'site')));
  expect(readFileSync(join(cwd, 'site/index.html')).equals(zipped['index.html'])).toBe(true);
});

test.for([
  ['site', 'site/index.html'],
  ['site', 'site/minosmith-offline.js'],
  ['game.html', 'game.html'],
  ['game.zip', 'game.zip'],
])("--out %s replaces another's %s only with --force, and then as its own", async ([out, file]) => {
  const cwd = folderWith({ [file]: 'mine', 'site/notes.txt': 'notes' });
  const before = readdirSync(cwd, { recursive: true });
  const run = (...flags: string[]) => minosmith(['export', 'guideline', '--out', out, ...flags], { cwd });
  expect(await run()).toMatchObject({ code: 1, stderr: expect.stringContaining('Add --force') });
  expect([readFileSync(join(cwd, file), 'utf8'), readdirSync(cwd, { recursive: true })]).toEqual(['mine', before]);
  expect([(await run('--force')).code, (await run()).code]).toEqual([0, 0]);
  expect(readFileSync(join(cwd, 'site/notes.txt'), 'utf8')).toBe('notes');
});

test('a zip to which a file has been added is no longer replaced', async () => {
  const out = join(folderWith(), 'game.zip');
  await minosmith(['export', 'guideline', '--out', out]);
  writeFileSync(out, zipSync({ ...unzipSync(readFileSync(out)), 'credits.txt': strToU8('Me') }));
  expect((await minosmith(['export', 'guideline', '--out', out])).stderr).toContain('Add --force');
});

test('another version keeps the id of the export that it replaces, and another game does not', async () => {
  const out = join(folderWith(), 'game.html');
  const idAfter = async (...args: string[]) => {
    await minosmith(['export', ...args, '--out', out]);
    return gameIn(out).id;
  };
  expect(await idAfter('guideline+sprint', '--id', 'chosen')).toBe('chosen');
  expect(await idAfter('guideline+sprint:lines=10+pentominoes')).toBe('chosen');
  expect(await idAfter(`guideline+${plugin('mine')}`)).toMatch(/^mine-[\da-f]{8}$/);
});

test.for([
  [['guidelin'], 'Did you mean "guideline"?'],
  [['neon'], 'is a skin and not a game'],
  [[`guideline+${plugin('broken', "setup() { throw new Error('no luck'); }")}`], 'no luck'],
  [['guideline', '--id', 'two words'], "A game's id must be"],
  [['guideline', '--out', 'file/site'], 'is a file, or lies in one'],
  [['guideline', '--out', 'folder.html'], 'it is not a file'],
  [['guideline', '--out', ''], '--out must name'],
] as const)('export %j says what is wrong, and writes nothing', async ([args, words]) => {
  const cwd = folderWith({ file: '', 'folder.html/a': '' });
  const { code, stderr } = await minosmith(['export', '--out', 'site', ...args], { cwd });
  expect([code, stderr]).toEqual([1, expect.stringContaining(words)]);
  expect(stderr).not.toContain('    at ');
  expect(existsSync(join(cwd, 'site'))).toBe(false);
});
