import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadPlugin } from '../../host/plugins/files.ts';
import { minosmith } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';

test.each([
  ['fog', 'fog', 'fog'],
  ["mods/Zoë's $& pièces", 'zoe-s-pieces', "Zoë's $& pièces"],
  ['雨', 'my-plugin', '雨'],
  ['guideline', 'my-guideline', 'guideline'],
])('the name %s gives the id %s', async (path, id, name) => {
  const cwd = folderWith();
  const { code, stdout } = await minosmith(['new', path], { cwd });
  expect(code).toBe(0);
  expect(stdout).toContain('npm run dev');
  expect(loadPlugin(join(cwd, path)).manifest).toMatchObject({ id, name, role: 'pieces' });
});

test.each(['taken', 'taken/notes.txt'])('%s is never overwritten', async (name) => {
  const cwd = folderWith({ 'taken/notes.txt': 'mine' });
  const { code, stderr } = await minosmith(['new', name], { cwd });
  expect(code).toBe(1);
  expect(stderr).toContain(`${name} already exists`);
  expect(readdirSync(join(cwd, 'taken'))).toEqual(['notes.txt']);
  expect(readFileSync(join(cwd, 'taken/notes.txt'), 'utf8')).toBe('mine');
});

test('an empty folder is filled', async () => {
  const cwd = folderWith();
  expect((await minosmith(['new', '.', '--template', 'mode'], { cwd })).code).toBe(0);
  expect(loadPlugin(cwd).manifest.playable).toBe(true);
});

test('an unknown template makes nothing, and the choices are listed', async () => {
  const cwd = folderWith();
  const { code, stderr } = await minosmith(['new', 'fog', '--template', 'peices'], { cwd });
  expect(code).toBe(1);
  expect(stderr).toContain('pieces, rotation, scoring, mode');
  expect(readdirSync(cwd)).toEqual([]);
});
