import { definePlugin, type Game } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';
import * as picture from './parts/pit-picture.ts';
import { type Axes, type Cube, cubesOf, type Polycube, plus, SETS, UNTURNED } from './parts/polycubes.ts';

const STEPS: Partial<Record<string, Cube>> = {
  left: [-1, 0, 0],
  right: [1, 0, 0],
  up: [0, 1, 0],
  softDrop: [0, -1, 0],
};
const DOWN: Cube = [0, 0, -1];
const TURNS: Partial<Record<string, (cube: Cube) => Cube>> = {
  rotateCw: ([x, y, z]) => [y, -x, z],
  rotateCcw: ([x, y, z]) => [-y, x, z],
  tip: ([x, y, z]) => [x, z, -y],
  roll: ([x, y, z]) => [z, y, -x],
};
const LAYERS_A_LEVEL = 3;
/** To the bot: more than any one shape can spoil, so that it does not put off a drop. */
const WORTH_PLACING = 50;

let pit: picture.Pit;
let level: Level;
let shapes: Cube[][];
let bag: Cube[][] = [];
let next: Cube[];
let piece: Polycube;
/** How far the piece has sunk towards the next layer, and the frames for which it has rested on the stack. */
let [sunk, rested] = [0, 0];

const fits = (tried: Polycube): boolean => !cubesOf(tried).some((cube) => picture.isFilled(pit, cube));
const shifted = (from: Polycube, by: Cube): Polycube => ({ ...from, at: plus(from.at, by) });
const emptyLayer = (): boolean[] => Array(pit.side ** 2).fill(false);

function landing(): Polycube {
  let landed = piece;
  while (fits(shifted(landed, DOWN))) landed = shifted(landed, DOWN);
  return landed;
}

/** Takes the first that fits. */
function tryPlaces(game: Game, ...places: Polycube[]): boolean {
  const place = places.find(fits);
  if (!place) return false;
  piece = place;
  picture.drawPiece(game, pit, piece, landing(), game.stats.pieces);
  return true;
}

/** A turn pushes off the walls and down from the mouth, and may then step aside. It never lifts the piece. */
function turn(game: Game, turned: (cube: Cube) => Cube): boolean {
  const swung = { ...piece, axes: piece.axes.map(turned) as unknown as Axes };
  const push = (axis: number, size: number): number => {
    const places = cubesOf(swung).map((cube) => cube[axis]);
    return Math.max(0, -Math.min(...places)) - Math.max(0, Math.max(...places) - size + 1);
  };
  const inside = shifted(swung, [push(0, pit.side), push(1, pit.side), Math.min(0, push(2, pit.depth))]);
  return tryPlaces(game, inside, ...Object.values(STEPS).map((step) => shifted(inside, step as Cube)));
}

function deal({ random }: Game): Cube[] {
  if (bag.length === 0) bag = [...shapes];
  return bag.splice(Math.floor(random() * bag.length), 1)[0];
}

function enter(game: Game): void {
  const middle = Math.floor((pit.side - 1) / 2);
  const entering: Polycube = { shape: next, axes: UNTURNED, at: [middle, middle, pit.depth - 1] };
  [next, sunk, rested] = [deal(game), 0, 0];
  picture.drawStack(game, pit);
  picture.drawPanel(game, pit, next);
  if (tryPlaces(game, entering)) return;
  game.draw('piece', null);
  game.end('lost', 'The pit is full');
}

/** From two seconds a layer down to a fifth of one. */
function setLevel(game: Game, to: number): void {
  level.set(to);
  game.setRules({ gravity: 1 / Math.max(12, Math.round(120 * 0.86 ** (to - 1))) });
}

function clearLayers(game: Game): void {
  const full = pit.layers.flatMap((layer, z) => (layer.every(Boolean) ? [z] : []));
  if (full.length === 0) return;
  pit.layers = [...pit.layers.filter((_, z) => !full.includes(z)), ...full.map(emptyLayer)];
  const isEmpty = !pit.layers.flat().includes(true);
  game.stats.score += 10 * pit.side ** 2 * full.length ** 2 * (level.get() ?? 1) * (isEmpty ? 3 : 1);
  game.stats.lines += full.length;
  game.announce(isEmpty ? 'All clear' : full.length === 1 ? 'Layer' : `${full.length} layers`);
  const see = picture.project(game, pit);
  for (const z of full)
    for (let n = 0; n < pit.side ** 2; n += 2)
      game.effect({ burst: see([n % pit.side, Math.floor(n / pit.side), z]), color: picture.colorOfLayer(z) });
  game.effect({ shake: 0.15 * full.length });
  game.tone(440 + 220 * full.length, 24);
}

function lock(game: Game): void {
  for (const [x, y, z] of cubesOf(piece)) pit.layers[z][y * pit.side + x] = true;
  game.stats.pieces++;
  game.tone(130, 5);
  clearLayers(game);
  // So that goals hear `settled`, and see the new totals.
  game.runClears();
  enter(game);
}

/** Of the pit with `more` cubes in it. A covered gap counts 1, and high or uneven stacks a little. */
function untidiness(more: Cube[]): number {
  const { side, layers } = pit;
  const tops = Array.from({ length: side ** 2 }, (_, n) => 1 + layers.findLastIndex((layer) => layer[n]));
  for (const [x, y, z] of more) tops[y * side + x] = Math.max(tops[y * side + x], z + 1);
  let cost = -more.length - layers.reduce((cubes, layer) => cubes + layer.filter(Boolean).length, 0);
  tops.forEach((top, n) => {
    const steps = Math.abs(top - (n % side > 0 ? tops[n - 1] : top)) + Math.abs(top - (tops[n - side] ?? top));
    cost += top + 0.03 * top ** 2 + 0.1 * steps;
  });
  return cost;
}

export default definePlugin({
  id: 'well',
  name: 'The Well',
  description: 'Shapes made of cubes sink into a deep pit. Turn them three ways, and fill whole layers.',
  howTo: 'Steer with the arrows, and spin, tip or roll the shape. A layer clears when it is full.',
  playable: true,
  use: ['level'],
  needs: ['level'],
  conflicts: ['colors', 'puzzle', 'garbage'],
  options: {
    side: { label: 'Width of the pit', default: 4, min: 3, max: 7, step: 1 },
    depth: { label: 'Depth of the pit', default: 10, min: 5, max: 16, step: 1 },
    shapes: { label: 'Shapes', default: 'solid', choices: Object.keys(SETS) },
    level: { label: 'Starting level', subject: 'level', default: 1, min: 1, max: 20, step: 1 },
  },
  rules: { width: 12, height: 12, hiddenRows: 0, autoSpawn: false, clearsRows: false, previews: 1, hold: false },
  actions: {
    left: { repeat: true },
    right: { repeat: true },
    softDrop: { label: 'Down', repeat: true },
    up: { label: 'Up', key: 'ArrowUp', repeat: true },
    hardDrop: { label: 'Drop' },
    rotateCw: { label: 'Spin right' },
    rotateCcw: { label: 'Spin left' },
    rotate180: { hidden: true },
    tip: { label: 'Tip', key: 'KeyA' },
    roll: { label: 'Roll', key: 'KeyS' },
    sink: { label: 'Sink', key: 'KeyC', repeat: true },
  },
  stats: { lines: { label: 'Layers' }, pieces: { label: 'Shapes' } },
  ranking: { by: [['score', 'high']] },
  ready(_event, game) {
    if (game.pieces.length > 0) game.refuse('The well has shapes of its own, so it cannot be played with flat pieces.');
    const { side, depth } = game.options;
    pit = { side, depth, layers: [] };
    pit.layers = Array.from({ length: depth }, emptyLayer);
    shapes = SETS[game.options.shapes as keyof typeof SETS];
    level = game.service('level') as Level;
    setLevel(game, game.options.level);
    next = deal(game);
    picture.drawWalls(game, pit);
    enter(game);
  },
  input({ action, down }, game) {
    if (!down) return;
    const [step, turned] = [STEPS[action], TURNS[action]];
    if (step && tryPlaces(game, shifted(piece, step))) game.tone(300, 1);
    if (turned && turn(game, turned)) game.tone(520, 2);
    if (action === 'sink' && tryPlaces(game, shifted(piece, DOWN))) game.stats.score++;
    if (action !== 'hardDrop') return;
    const landed = landing();
    game.stats.score += 2 * (piece.at[2] - landed.at[2]);
    piece = landed;
    lock(game);
  },
  tick(_event, game) {
    const { gravity, lockDelay } = game.rules;
    if (rested === 0) sunk += gravity;
    while (sunk >= 1 && tryPlaces(game, shifted(piece, DOWN))) [sunk, rested] = [sunk - 1, 0];
    if (sunk >= 1 && ++rested > (lockDelay === 'gravity' ? 0 : lockDelay)) lock(game);
  },
  // The pit is not on the board, so the bot cannot see it.
  hint(event, game) {
    const aimed = event.underway ? cubesOf(landing()) : [];
    event.value += WORTH_PLACING * game.stats.pieces - untidiness(aimed);
  },
  settled(_event, game) {
    setLevel(game, game.options.level + Math.floor(game.stats.lines / LAYERS_A_LEVEL));
  },
});
