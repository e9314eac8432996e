import { definePlugin, type Game } from 'minosmith/plugin';
import type { Garbage, GarbageQueue } from '../libraries/garbage.ts';
import { attackOf, raiseDueGarbage } from './parts/attacks.ts';

/** `frame` is when it was made. `met` lists the frames of the last attacks that had reached its sender by then. */
type Attack = { lines: number; frame: number; met: number[] };

/** Two attacks made this close together, each before the other arrived, meet on the way and cancel. */
const CROSSING_FRAMES = 30;
const REMEMBERED = 16;
const FRAMES_A_RISE = 30 * 60;
const PANEL_WIDTH = 6;
/** From this many waiting lines the bar is red. */
const DANGER = 6;

let queue: GarbageQueue;
let sent: { lines: number; frame: number }[] = [];
let met: number[] = [];
let shown = '';

function showMeter(game: Game): void {
  const { height, cellSize } = game.rules;
  const waiting = queue.waiting();
  const meter = `${waiting} ${height} ${cellSize}`;
  if (meter === shown) return;
  shown = meter;
  game.show('Garbage', { value: waiting, max: height });
  const bar = (rows: number) => [PANEL_WIDTH - 0.5, 0, 0.5, Math.min(height, rows)] as const;
  const fill = waiting >= DANGER ? '#ff4d4d' : '#ffa53d';
  game.draw(
    'garbage',
    [
      { rect: bar(height), fill: '#ffffff14' },
      { rect: bar(waiting * cellSize), fill, id: 'bar', glide: 8 },
    ],
    'left',
  );
}

/** Both players do this to the other's attack, so the delay between them changes nothing. */
function afterCrossing(attack: Attack): number {
  let { lines } = attack;
  for (const own of sent) {
    if (Math.abs(own.frame - attack.frame) > CROSSING_FRAMES || attack.met.includes(own.frame)) continue;
    const cancelled = Math.min(lines, own.lines);
    own.lines -= cancelled;
    lines -= cancelled;
  }
  return lines;
}

export default definePlugin({
  id: 'versus',
  name: 'Versus',
  description: 'Your clears send garbage to an opponent, after cancelling any that waits for you.',
  category: 'Versus',
  base: 'guideline',
  use: ['garbage'],
  needs: ['garbage'],
  conflicts: ['puzzle'],
  options: {
    messiness: { label: 'Percent chance that the hole moves', default: 0, min: 0, max: 100, step: 1 },
    delay: { label: 'Frames before garbage can rise', default: 20, min: 0, max: 600, step: 1 },
    strength: { label: 'Percent of the usual attack', default: 100, min: 0, max: 400, step: 25 },
    overtime: { label: 'Seconds until attacks start to grow', default: 180, min: 0, max: 3600, step: 1 },
  },
  ready(_event, game) {
    queue = (game.service('garbage') as Garbage).queue(game.random);
    game.stats.attack = 0;
    showMeter(game);
  },
  score(event, game) {
    const usual = attackOf(event, game);
    if (usual === null) return;
    const { frame, options } = game;
    const extra = Math.max(0, Math.ceil((frame - 60 * options.overtime) / FRAMES_A_RISE));
    const attack = Math.ceil(((usual + extra) * options.strength) / 100);
    if (attack === 0) return;
    game.stats.attack = (game.stats.attack ?? 0) + attack;
    const lines = queue.cancel(attack);
    showMeter(game);
    if (lines === 0) return;
    sent = [...sent.slice(1 - REMEMBERED), { lines, frame }];
    game.send({ lines, frame, met } satisfies Attack);
  },
  receive({ message }, game) {
    const attack = message as Attack;
    met = [...met.slice(1 - REMEMBERED), attack.frame];
    queue.add(afterCrossing(attack), game.options.delay);
    showMeter(game);
  },
  resized(_event, game) {
    showMeter(game);
  },
  settled(_event, game) {
    if (raiseDueGarbage(game, queue, game.options.messiness / 100)) showMeter(game);
  },
});
