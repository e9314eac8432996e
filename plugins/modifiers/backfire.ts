import { definePlugin, type Events, type Game } from 'minosmith/plugin';
import { raiseGarbage, refusePuzzles } from './parts/garbage.ts';

/** By the number of lines. Each further line adds as much as the table's last step. */
const ATTACKS = { none: [0, 0, 1, 2, 4, 5], mini: [0, 0, 1, 2, 10, 12], full: [0, 2, 4, 6, 10, 12] };
const COMBOS = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const WAIT_FRAMES = 20;
const MOST_AT_ONCE = 8;

/** Oldest first. */
const waiting: { lines: number; due: number }[] = [];
let linesCounted = 0;
let combo = 0;
let backToBack = false;
let missed = false;

function attackOf({ spin, piece, boardEmpty }: Events['score'], lines: number): number {
  const table = ATTACKS[spin];
  let attack = table[lines] ?? table[5] + (lines - 5) * (table[5] - table[4]);
  const difficult = lines >= 4 || spin !== 'none';
  if (difficult && backToBack) attack += 1;
  backToBack = difficult;
  if (piece) attack += COMBOS[Math.min(combo++, COMBOS.length - 1)];
  return boardEmpty ? attack + 10 : attack;
}

/** Takes up to `most` lines off the oldest attack, and returns how many. */
function take(most: number): number {
  const lines = Math.min(most, waiting[0].lines);
  waiting[0].lines -= lines;
  if (waiting[0].lines === 0) waiting.shift();
  return lines;
}

function showWaiting(game: Game): void {
  const total = waiting.reduce((sum, { lines }) => sum + lines, 0);
  game.show('Backfire', total);
}

export default definePlugin({
  id: 'backfire',
  name: 'Backfire',
  description: 'The garbage that your clears would send to an opponent comes back at you.',
  category: 'Garbage',
  options: { percent: { label: 'Percent that comes back', default: 100, min: 25, max: 400, step: 25 } },
  ready(_event, game) {
    refusePuzzles(game);
    showWaiting(game);
  },
  score(event, game) {
    // From the stat and not from the rows, as some games count other things as lines.
    const lines = game.stats.lines - linesCounted;
    linesCounted = game.stats.lines;
    missed = lines <= 0 && event.piece !== null;
    if (missed) combo = 0;
    if (lines <= 0) return;
    let attack = attackOf(event, lines);
    while (attack > 0 && waiting.length > 0) attack -= take(attack);
    const returned = Math.ceil((attack * game.options.percent) / 100);
    if (returned > 0) waiting.push({ lines: returned, due: game.frame + WAIT_FRAMES });
    showWaiting(game);
  },
  settled(_event, game) {
    for (let room = missed ? MOST_AT_ONCE : 0; room > 0 && waiting[0]?.due <= game.frame; ) {
      const lines = take(room);
      raiseGarbage(game, lines);
      room -= lines;
      showWaiting(game);
    }
    missed = false;
  },
});
