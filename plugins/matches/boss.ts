import { definePlugin, type Events, type Game } from 'minosmith/plugin';
import type { Garbage, GarbageQueue } from '../libraries/garbage.ts';
import { faceOf } from './parts/boss-face.ts';
import { type Fight, type Move, startFight } from './parts/boss-fight.ts';
import { hasLeft, isInPlay, numbersOf } from './parts/seats.ts';

/** Time to cancel a strike before it can rise. */
const WAIT_FRAMES = 60;
const MOST_AT_ONCE = 8;

/** The match runs it. A solo game has no match, so there the board does. */
let fight: Fight | undefined;

// On a board.
let queue: GarbageQueue;
let messiness = 0;
let linesCounted = 0;
let hasCleared = false;

/** 1, 3, 5 and 7 for one to four lines. A spin doubles it, and each step of a chain adds 2. */
const damageOf = (lines: number, { spin, chain }: Events['score']): number =>
  (2 * lines - 1) * (spin === 'full' ? 2 : 1) + 2 * chain;

function showMeter(game: Game): void {
  game.show('Garbage', { value: queue.waiting(), max: game.rules.height });
}

function face(game: Game, move: Move): void {
  game.draw('boss', faceOf(move), 'right');
  if (move.cry) game.announce(move.cry);
  if (!move.lines) return;
  queue.add(move.lines, WAIT_FRAMES);
  messiness = move.messiness ?? 0;
  game.effect({ shake: 0.4 });
  game.tone(82, 20);
  showMeter(game);
}

export default definePlugin({
  id: 'boss',
  name: 'Boss',
  description: 'Everyone together against one enemy, which attacks all boards and has one pool of health.',
  howTo: 'Clear lines to hurt the boss. Hit it hard together as it winds up, and it staggers.',
  category: 'Matches',
  base: 'guideline',
  use: ['garbage'],
  needs: ['garbage'],
  conflicts: ['puzzle', 'versus', 'score-attack'],
  options: {
    health: { label: 'Health for each player', default: 80, min: 5, max: 1000, step: 5 },
    seconds: { label: 'Seconds of rest between strikes', default: 8, min: 1, max: 60, step: 1 },
  },
  stats: { team: { hidden: true }, damage: { label: 'Damage' } },
  ranking: { by: [['frames', 'low']], winnersOnly: true },
  ready(_event, game) {
    game.stats.team = 1;
    game.stats.damage = 0;
    queue = (game.service('garbage') as Garbage).queue(game.random);
    showMeter(game);
    if (game.seats === 1) fight = startFight(game, 1, (move) => face(game, move));
  },
  score(event, game) {
    // From the stat and not from the rows, as some games count other things as lines.
    const lines = game.stats.lines - linesCounted;
    linesCounted = game.stats.lines;
    if (lines <= 0) return;
    hasCleared = true;
    queue.cancel(lines);
    showMeter(game);

    const damage = damageOf(lines, event);
    game.stats.damage = (game.stats.damage ?? 0) + damage;
    game.send(damage, 'match');
    fight?.hurt(damage);
    if (fight?.isWon) game.end('won', 'The boss is beaten');
  },
  settled(_event, game) {
    if (!hasCleared && queue.release(MOST_AT_ONCE, messiness) > 0) showMeter(game);
    hasCleared = false;
  },
  receive({ message }, game) {
    face(game, message as Move);
  },
  match: {
    start(_event, match) {
      const players = match.seats.length;
      if (players > 1) fight = startFight(match, players, (move) => match.tell('all', move));
    },
    route({ plugin, message }) {
      if (plugin === 'boss') fight?.hurt(message as number);
    },
    ended() {
      fight?.losePlayer();
    },
    judge(event, match) {
      if (!fight) return;
      if (fight.isWon) event.winners = numbersOf(match.seats.filter((seat) => !hasLeft([seat])));
      else event.winners = isInPlay(match.seats) ? null : [];
    },
  },
});
