// first-plugins.json.gz holds the first release's plugins folder. Here each has "old-" before its id, so that they stand
// for any released plugin that meets others through stats.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Bot } from '../../core/bot/bot.ts';
import { Session } from '../../core/timeline/session.ts';
import { Timeline } from '../../core/timeline/timeline.ts';
import { ROOT, sandbox } from '../../host/package.ts';
import { openCatalogue, resolveLocal } from '../../host/plugins/catalogue.ts';
import { folderWith, plugin } from '../support/files.ts';
import { play } from '../support/game.ts';
import { clearRows, playWith } from './moves.ts';

const FILES: Record<string, string> = JSON.parse(
  String(gunzipSync(readFileSync(join(ROOT, 'tests/fixtures/first-plugins.json.gz')))),
);
const rename = (text: string): string =>
  text.replace(/^ {2}(id|base|use): .*/gm, (line) => line.replace(/'([a-z-]+)'/g, "'old-$1'"));
const catalogue = openCatalogue(
  folderWith(Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, rename(text)]))),
);
const open = (variant: string) => new Session(sandbox(), resolveLocal(variant, catalogue), { seed: 7 });

function outcomeOf(session: Session) {
  session.close();
  const { board } = session.state;
  return { stats: session.game.stats, result: session.result, cells: [...board.styles].map(Boolean) };
}

// A plugin without a role draws by its id, so one that draws is old on both sides.
test.for([
  'guideline+old-big+dig',
  'old-guideline+big+old-dig',
  'guideline+four-wide+old-big',
  'guideline+old-four-wide+big',
  'guideline+big+old-bombs+old-backfire',
  'guideline+ars+old-big+squares+hostile',
  'guideline+old-ars+big+old-squares+old-hostile',
  'guideline+old-nes-speed:level=1+nes-scoring',
  'guideline+nes-speed:level=1+old-nes-scoring',
  'guideline+old-guideline-speed:level=4',
  'guideline+guideline-speed:level=4+old-guideline-scoring',
  'guideline+old-master-speed+master-scoring+master-grades',
  'guideline+master-speed+old-master-scoring+old-master-grades',
  'old-pairs+time-stop+sprint',
  'guideline+old-teams:seat=1',
])('%s plays as it does with old plugins alone', (variant) => {
  const mixed = open(variant);
  const bot = new Bot(mixed, { framesPerPiece: 1 });
  while (!mixed.result && mixed.game.stats.pieces < 60) bot.step();
  expect(mixed.game.stats.pieces).toBeGreaterThan(5);
  // The same keys, as the bot reads what plugins show, and newer ones show more.
  const stack = resolveLocal(variant.replace(/(^|\+)(?!old-)/g, '$1old-'), catalogue);
  const old = new Timeline(sandbox(), stack, { seed: 7, log: mixed.log.bytes });
  old.runTo(mixed.frame);
  expect(outcomeOf(mixed)).toEqual(outcomeOf(old.session));
});

test.for([
  'pairs+old-dig',
  'old-pairs+dig',
  'pillars+old-bombs',
  'old-capsules+squares',
  'pairs+old-pillars',
  'old-pairs+pillars',
  'pairs+old-big',
  'old-pairs+big',
  'puzzles+old-versus',
])('%s is still refused', (variant) => {
  expect(() => open(variant)).toThrow('does not fit this stack');
});

test('a stat named colors means nothing to a game of rows', async () => {
  for (const variant of ['dig', 'guideline+bombs+squares']) {
    const game = await playWith(variant, 'setup(_, { stats }) { stats.colors = 3; }');
    clearRows(game, 1);
    expect(game.stats).toMatchObject({ colors: 3, lines: 1 });
  }
});

test('a plugin reads and sets how many colours a matching game deals', async () => {
  const game = await playWith(
    'pairs',
    `setup(_, { stats }) { stats.before = stats.colors; stats.colors = 2; },
    spawn(_, game) { game.stats.dealt = new Set(game.queue.flatMap(({ paint }) => paint.map(({ color }) => color))).size; }`,
  );
  expect(game.stats).toMatchObject({ before: 4, dealt: 2 });
});

test('scoring goes by the level, combo and back-to-back run that a plugin writes', async () => {
  const game = await playWith(
    'guideline',
    'ready(_, { stats }) { stats.level = 3; stats.combo = 2; stats.backToBack = 1; }',
  );
  clearRows(game, 4);
  expect(game.stats.score).toBe(3 * (1200 + 100 + 3200));
});

test('the 8-bit level rises where a plugin says', async () => {
  const game = await playWith('nes', 'ready(_, { stats }) { stats.nextLevelAt = 1; }');
  clearRows(game, 1);
  expect(game.stats).toMatchObject({ level: 1, nextLevelAt: 11, score: 80 });
});

test('a cellSize that is written in play leaves the board as it is', async () => {
  const game = await play(`guideline+four-wide+${plugin('late', 'tick(_, { stats }) { stats.cellSize = 2; }')}`);
  game.tick(2);
  expect(game.rules).toMatchObject({ width: 4, cellSize: 2 });
});
