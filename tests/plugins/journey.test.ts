import type { HeadlessGame } from 'minosmith';
import { expect, onTestFinished, test } from 'vitest';
import { Bot } from '../../core/bot/bot.ts';
import { Session } from '../../core/timeline/session.ts';
import { sandbox } from '../../host/package.ts';
import { resolveLocal } from '../../host/plugins/catalogue.ts';
import { STAGES } from '../../plugins/games/parts/stages.ts';
import { play, rows } from '../support/game.ts';

const savedBefore = (stage: number) => ({ journey: { version: 1, cleared: stage - 1 } });

/** The keys that solve the stages whose pieces come in order. The bot wins the others. */
const SOLUTIONS: Record<string, string> = {
  Pond: 'hardDrop rotateCcw right right hardDrop rotateCw left hardDrop',
  Canyon: 'hardDrop rotate180 right hardDrop rotate180 left left hardDrop rotateCw right right right hardDrop',
  Keyhole: `rotateCw ${'softDrop '.repeat(10)}rotateCw hardDrop`,
};

async function at(stage: number): Promise<HeadlessGame> {
  const game = await play('journey', { saved: savedBefore(stage) });
  game.choose(String(stage));
  return game;
}

function solve(game: Pick<HeadlessGame, 'tap'>, name: string): void {
  for (const key of SOLUTIONS[name].split(' ')) game.tap(key);
}

test.each(STAGES.map(({ name }, index) => [index + 1, name] as const))('stage %i, %s, can be won', (stage, name) => {
  const session = new Session(sandbox(), resolveLocal('journey'), { seed: 1, saved: savedBefore(stage) });
  onTestFinished(() => session.close());
  if (stage > 1) session.choose(String(stage));
  const goesOn = (): boolean => !session.result && session.game.stats.cleared === 0 && session.frame < 20_000;
  if (name in SOLUTIONS) solve(session, name);
  else for (const bot = new Bot(session); goesOn(); ) bot.step();
  expect(session.state.saved).toEqual(savedBefore(stage + 1));
  expect(session.result?.outcome).toBe(stage === STAGES.length ? 'won' : undefined);
});

test('a new player starts at once, in the first stage', async () => {
  const game = await play('journey');
  expect([game.menu, game.stats.stage, game.rules.width, game.fields.Goal]).toEqual([null, 1, 8, 'Clear 4 lines']);
  expect(new Set(game.queue)).toEqual(new Set('IOJL'));
});

test('a cleared stage leads to the next, with its own board and pieces', async () => {
  const game = await at(4);
  solve(game, 'Pond');
  expect(game.menu).toMatchObject({ title: 'Pond cleared', choices: [{ label: 'Canyon' }] });
  game.choose('5');
  expect(game.picture()).toEqual(rows`
    ######.
    ######.`);
  expect([game.piece?.id, ...game.queue]).toEqual([...'IJLI']);
});

test('a returning player may start at any stage reached, the furthest first, and loses nothing by it', async () => {
  const game = await play('journey', { saved: savedBefore(6) });
  expect(game.menu?.choices.map(({ id }) => id)).toEqual([...'654321']);
  game.choose('4');
  solve(game, 'Pond');
  expect(game.saved).toEqual(savedBefore(6));
});

test('running out of pieces loses', async () => {
  const game = await at(4);
  for (let n = 0; n < 3; n++) game.tap('hardDrop');
  expect(game.result).toEqual({ outcome: 'lost', reason: 'noPieces' });
});

test('the floor rises in the marsh', async () => {
  const game = await at(6);
  for (let n = 0; n < 5; n++) game.tap('hardDrop');
  expect(game.picture().at(-1)).toMatch(/^#*\.#*$/);
});

test.each([7, 'text', { cleared: -1 }, { cleared: 1.5 }])('saved data of %j starts at stage 1', async (journey) => {
  expect((await play('journey', { saved: { journey } })).stats.stage).toBe(1);
});
