import { join } from 'node:path';
import { expect, test } from 'vitest';
import { minosmith } from '../support/cli.ts';
import { folderWith, plugin } from '../support/files.ts';
import { BOT, move } from '../support/tbp.ts';

const run = (variant: string, mode: string, ...more: string[]) =>
  minosmith([
    'run',
    variant,
    '--json',
    '--bot',
    `${BOT} '${mode}'`,
    '--bot-timeout',
    '60',
    '--bot-think',
    '0',
    ...more,
  ]);

test('an outside bot plays from one start, with hold, and its replay verifies', async () => {
  const replay = join(folderWith(), 'game.replay');
  const played = JSON.parse((await run('guideline', 'one-start', '--pieces', '40', '--replay', replay)).stdout);
  expect(played.stats.pieces).toBe(40);
  expect(played.stats.lines).toBeGreaterThan(8);
  expect(played.stats.frames).toBeGreaterThanOrEqual(20 * 40);
  expect(JSON.parse((await minosmith(['verify', replay, '--json'])).stdout)).toMatchObject(played);
});

test('it is told the position again when garbage changes the board', async () => {
  const { code, stdout } = await run('guideline+dig+ars', 'honest', '--pieces', '15');
  expect([code, JSON.parse(stdout).stats.pieces]).toEqual([0, 15]);
});

test('the first reachable move is played, and a spin is made as a spin', async () => {
  const slot = plugin(
    'slot',
    `ready(_, game) {
      ['###.######', '##...#####', '###.......'].forEach((row, y) => [...row].forEach((cell, x) => game.board.set(x, y, cell === '#' ? { color: '#888' } : null)));
      game.queue = [{ id: 'T' }];
    }`,
  );
  const moves = JSON.stringify([move('T', 'north', 4, 12), move('T', 'south', 3, 1, 'full')]);
  const { stats, picture } = JSON.parse((await run(`guideline+${slot}`, moves, '--pieces', '1')).stdout);
  expect(picture).toEqual(['###.......']);
  expect(stats.score).toBeGreaterThanOrEqual(1200);
});

test.each([
  ['guideline+board:width=12', 'honest', /outside the Tetris Bot Protocol: its board is 12 wide/],
  ['guideline+pentominoes', 'honest', /its piece "\w5" is not one of the seven/],
  ['guideline+big', 'honest', /its piece "I" is not one of the seven/],
  [
    'guideline',
    JSON.stringify([move('T', 'north', 4, 12)]),
    /only unreachable moves, the first being T facing north at x 4, y 12/,
  ],
  ['guideline', '[]', /suggested no move/],
  ['guideline', '[{"location":{"type":"Q"}}]', /moves\[0\]\.location\.type must be/],
  ['guideline', 'die', /exited with code 3 before it sent "suggestion".*out of ideas/s],
  ['guideline', 'babble', /not a JSON message: "thinking/],
  ['guideline', 'fussy', /unsupported_rules/],
])('%s with the bot %s is a clear error', async (variant, mode, message) => {
  expect(await run(variant, mode)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
});

test.each(['20', '20ms', '0.02s'])('--bot-think takes %s', async (time) => {
  expect(JSON.parse((await run('guideline', 'slow', '--pieces', '2', '--bot-think', time)).stdout).stats.pieces).toBe(
    2,
  );
});

test.each(['soon', '-1', '5m', '', '3601s'])('--bot-think refuses "%s"', async (time) => {
  expect((await run('guideline', 'honest', '--bot-think', time)).stderr).toContain('such as 250, 250ms or 0.5s');
});

test('a bot that hangs, or does not exist, is a clear error', async () => {
  expect(await run('guideline', 'hang', '--bot-timeout', '1')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/timed out/),
  });
  expect((await minosmith(['run', 'guideline', '--bot', ''])).stderr).toMatch(/^--bot needs the command/);
  const missing = await minosmith(['run', 'guideline', '--bot', 'no-such-bot']);
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringMatching(/"no-such-bot" exited.*not found/s) });
});
