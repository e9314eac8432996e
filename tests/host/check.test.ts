import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { minosmith } from '../support/cli.ts';
import { folderWith, pluginText } from '../support/files.ts';

/** Ends each game early, so that a test of the command is quick. */
const BRIEF = "settled(event, game) { if (game.stats.pieces > 5) game.end('won'); },";

test('a sound plugin passes, with its pieces drawn and its hooks measured, and no file is written', async () => {
  const cwd = folderWith({ 'hook.ts': pluginText('hook', `${BRIEF} pieces: [{ id: 'Hook', shape: ['#.', '##'] }]`) });
  const { code, stdout, stderr } = await minosmith(['check', 'hook.ts'], { cwd });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toContain('hook, played as guideline+hook');
  expect(stdout).toContain('  Hook\n    [] .    [][]    [][]     .[]\n    [][]    [] .     .[]    [][]\n');
  expect(stdout).toMatch(/settled +\d+ +<?0\.\d\d% +<?0\.\d\d%/);
  expect(stdout).toMatch(/^ok: hook played/m);
  expect(readdirSync(cwd)).toEqual(['hook.ts']);
});

test('a fault exits 1 with its last log lines and a replay that reproduces it, and overwrites nothing', async () => {
  const cwd = folderWith({
    'late.ts': pluginText('late', "lock(e, game) { console.log('at', game.stats.pieces); if (game.frame > 99) no(); }"),
    'late-fault.replay': 'mine',
  });
  const { code, stderr } = await minosmith(['check', 'late.ts'], { cwd });
  expect(code).toBe(1);
  expect(stderr).toContain('[late] at 3');
  expect(stderr).toContain('minosmith verify late-fault-2.replay');
  expect(readFileSync(join(cwd, 'late-fault.replay'), 'utf8')).toBe('mine');
  const verified = await minosmith(['verify', 'late-fault-2.replay'], { cwd });
  expect(verified.stderr).toMatch(/^late\.ts:2 in plugin "late", hook "lock"/);
  expect(stderr).toContain(verified.stderr.trim());

  const again = await minosmith(['check', '--json', 'late.ts'], { cwd });
  expect(JSON.parse(again.stdout).plugins[0]).toMatchObject({ replay: 'late-fault-2.replay', fault: { line: 2 } });
});

test('plugins given together may use each other, and a broken one does not stop the rest', async () => {
  const cwd = folderWith({
    'user.ts': pluginText('user', "use: ['used']"),
    'used/index.js': pluginText('used', BRIEF),
    'broken.ts': 'export default {',
  });
  const { code, stdout } = await minosmith(['check', '--json', 'broken.ts', 'user.ts', 'absent.ts', 'used'], { cwd });
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    ok: false,
    plugins: [
      { path: 'broken.ts', ok: false, id: null },
      { path: 'user.ts', ok: true, id: 'user' },
      { path: 'absent.ts', ok: false, error: 'There is no file or folder at absent.ts.' },
      { path: 'used', ok: true, id: 'used' },
    ],
  });
});

test('a folder with no index stands for the plugins in it, and --base chooses their game', async () => {
  const cwd = folderWith({ 'mods/a.ts': pluginText('a', BRIEF), 'mods/deep/b.ts': pluginText('b', BRIEF) });
  const { code, stdout } = await minosmith(['check', 'mods', '--base', 'triples'], { cwd });
  expect(code).toBe(0);
  expect(stdout).toMatch(/played as triples\+a.*played as triples\+b.*2 of 2 plugins passed/s);
});
