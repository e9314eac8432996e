import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { At, writeReplay } from '../../core/replay/file.ts';
import { readReplay } from '../../core/replay/read.ts';
import { VERSION } from '../../host/package.ts';
import { minosmith } from '../support/cli.ts';
import { folderWith, plugin, pluginText } from '../support/files.ts';

const refusal = (message) => ({ code: 1, stdout: '', stderr: expect.stringContaining(message) });

test('--version and --help', async () => {
  expect(await minosmith(['--version'])).toMatchObject({ code: 0, stdout: `${VERSION}\n` });
  const { code, stdout } = await minosmith(['--help']);
  expect(code).toBe(0);
  for (const command of ['serve', 'list', 'run', 'verify']) expect(stdout).toContain(`\n  ${command} `);
});

test('list shows shipped and dropped-in plugins, and reports a broken one', async () => {
  const folder = folderWith({ 'mine.ts': pluginText('mine', `description: 'Mine.'`), 'broken.ts': 'export default {' });
  const { code, stdout, stderr } = await minosmith(['list', '--json', '--plugins', folder]);
  expect([code, stderr]).toEqual([0, expect.stringContaining('broken.ts:1')]);
  const byId = Object.fromEntries(JSON.parse(stdout).map((listing) => [listing.id, listing]));
  expect(byId.mine).toMatchObject({
    name: 'mine',
    description: 'Mine.',
    role: null,
    playable: false,
    hash: expect.stringMatching(/^[\da-f]{64}$/),
  });
  expect([byId.guideline.playable, byId.srs.role]).toEqual([true, 'rotation']);
  expect((await minosmith(['list'])).stdout).toMatch(/^guideline +game /m);
});

test("run repeats from its seed at a person's pace, and verify prints the same or says what is wrong", async () => {
  const path = join(folderWith(), 'game.replay');
  const args = ['run', 'guideline', '--seed', '5', '--pieces', '30'];
  const report = JSON.parse((await minosmith([...args, '--json', '--replay', path])).stdout);
  expect(Object.keys(report)).toEqual(['variant', 'hash', 'seed', 'stats', 'result', 'picture']);
  expect(report).toMatchObject({ variant: 'guideline', seed: 5, stats: { pieces: 30 }, result: null });
  expect(report.stats.frames).toBeGreaterThanOrEqual(600);
  expect(JSON.parse((await minosmith(['verify', path, '--json'])).stdout)).toEqual({
    ...report,
    simulationMs: expect.any(Number),
  });
  expect((await minosmith(['verify', path])).stdout).toContain((await minosmith(args)).stdout);

  const file = new Uint8Array(readFileSync(path));
  const damaged = {
    'cut short': file.subarray(0, -1),
    altered: file.with(At.body, file[At.body] ^ 1),
    'newer version': file.with(At.version, 99),
    'claims another result': writeReplay({ ...readReplay(file), seed: 6 }),
  };
  for (const [message, bytes] of Object.entries(damaged)) {
    writeFileSync(path, bytes);
    expect(await minosmith(['verify', path])).toEqual(refusal(message));
  }
});

test("run reports a plugin's fault and exits with 1", async () => {
  const { code, stdout, stderr } = await minosmith([
    'run',
    `guideline+${plugin('bad', 'lock() { null.x; }')}`,
    '--json',
  ]);
  expect([code, JSON.parse(stdout).result.reason]).toEqual([1, 'fault']);
  expect(stderr).toContain('bad.ts:2 in plugin "bad", hook "lock"');
});

test.each([
  ['rnu', 'unknown command'],
  ['run guidelin', 'Did you mean "guideline"?'],
  ['run guideline --seed x', '--seed'],
  ['run guideline+./absent.ts', 'no file or folder'],
  ['run guideline --replay absent/game.replay', 'Cannot write'],
  ['list --plugins absent', 'no folder'],
  ['verify absent.replay', 'no file'],
])('%s fails with a message and no stack trace', async (line, message) => {
  const outcome = await minosmith(line.split(' '));
  expect(outcome).toEqual(refusal(message));
  expect(outcome.stderr).not.toMatch(/^\s+at /m);
});
