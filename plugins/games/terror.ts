import { definePlugin, type Game } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';

/** For each section of a hundred levels. The last holds from level 500 on. */
const DELAYS = [
  { spawnDelay: 18, clearDelay: 12, lockDelay: 30, das: 12 },
  { spawnDelay: 14, clearDelay: 6, lockDelay: 26, das: 12 },
  { spawnDelay: 12, clearDelay: 6, lockDelay: 22, das: 11 },
  { spawnDelay: 8, clearDelay: 6, lockDelay: 18, das: 10 },
  { spawnDelay: 7, clearDelay: 5, lockDelay: 15, das: 8 },
  { spawnDelay: 6, clearDelay: 4, lockDelay: 15, das: 8 },
];
const SECTIONS = 10;
const LAST_LEVEL = 999;
const ROLL_SECONDS = 55;

let level: Level;
let section = 0;
let sectionStart = 0;

const nameOf = (index: number): string => `Levels ${100 * index} to ${100 * index + 99}`;

function setDelays(game: Game): void {
  game.setRules(DELAYS[Math.min(section, DELAYS.length - 1)]);
}

function passSections(game: Game): void {
  const now = level.get() ?? 0;
  const reached = now >= LAST_LEVEL ? SECTIONS : Math.floor(now / 100);
  while (section < reached) {
    const frames = game.frame - sectionStart;
    game.stats[`section${section + 1}`] = frames;
    game.stats.lastSection = frames;
    game.announce(`${nameOf(section)} in ${(frames / 60).toFixed(2)} s`);
    section++;
    sectionStart = game.frame;
    setDelays(game);
  }
}

function startRoll(game: Game): void {
  const { board, stats } = game;
  for (let y = 0; y < board.height; y++) for (let x = 0; x < board.width; x++) board.set(x, y, null);
  game.announce('Invisible roll');
  let seconds = 0;
  stats.roll = seconds;
  game.every(60, () => {
    stats.roll = ++seconds;
    if (seconds < ROLL_SECONDS) return;
    game.setRules({ fadeAfter: undefined });
    game.end('won', 'You outlasted the roll');
  });
}

export default definePlugin({
  id: 'terror',
  name: 'Terror',
  description:
    'Instant gravity from the first piece, delays that shrink every hundred levels, and an invisible finish.',
  howTo: `Keep the middle high so that pieces can slide. At level ${LAST_LEVEL}, last ${ROLL_SECONDS} seconds with an unseen stack.`,
  playable: true,
  use: ['level', 'tetrominoes', 'master-randomizer', 'ars', 'master-scoring', 'master-speed'],
  needs: ['level'],
  options: { level: { label: 'Starting level', subject: 'level', default: 0, min: 0, max: 900, step: 100 } },
  rules: {
    gravity: 20,
    spawnRow: -2,
    previews: 1,
    hold: false,
    ghost: false,
    halfTurns: false,
    hardDrop: 'off',
    arr: 1,
    softDropRate: 1,
    softDropLocks: true,
    heldRotation: 'always',
  },
  stats: {
    roll: { label: 'Seconds of the roll' },
    lastSection: { label: 'Last section', format: 'time' },
    ...Object.fromEntries(
      Array.from({ length: SECTIONS }, (_, n) => [`section${n + 1}`, { label: nameOf(n), format: 'time' } as const]),
    ),
  },
  // biome-ignore format: the order reads best on one line
  ranking: { by: [['level', 'high'], ['roll', 'high'], ['frames', 'low']] },
  ready(_event, game) {
    if (!game.rules.clearsRows) game.refuse('Its levels are passed by clearing rows, and in this game none clear.');
    level = game.service('level') as Level;
    if (game.options.level > 0) level.jumpTo(game.options.level);
    section = game.options.level / 100;
    setDelays(game);
  },
  spawn(_event, game) {
    passSections(game);
    if (section < SECTIONS) return;
    if (game.stats.roll === undefined) startRoll(game);
    game.setRules({ fadeAfter: 0 });
  },
  score(_event, game) {
    passSections(game);
  },
  topOut(_event, game) {
    game.setRules({ fadeAfter: undefined });
  },
});
