import { type Cell, definePlugin, type Game, type Point } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';
import panels from './art/panels.webp';
import { ACROSS, clearMatches, findLines, labelChain, UP } from './parts/colors.ts';
import { drawGround, dress, endPops, notePlaces, showPops } from './parts/pops.ts';

const STEPS: Partial<Record<string, Point>> = {
  left: [-1, 0],
  right: [1, 0],
  softDrop: [0, -1],
  up: [0, 1],
  rotateCw: [0, 1],
};
const SWAPS = ['swap', 'hardDrop', 'rotateCcw'];
const PANELS = dress(panels);
const ROWS_A_LEVEL = 6;
/** The floor's clock moves in steps of this many frames. */
const BEAT = 6;

/** The left of the cursor's two cells. */
let [x, y] = [0, 0];
let level: Level;
let rowsRisen = 0;
/** Frames since the last row came in, and frames for which the floor still rests. */
let [waited, rest] = [0, 0];

/** From seven seconds a row down to one. */
const framesARow = (): number => Math.max(60, Math.round(420 * 0.9 ** ((level.get() ?? 1) - 1)));

const felt = (): string => '#251a2c';

/** It is taken off first, so that it comes to lie above a pop. */
function drawCursor({ draw }: Game): void {
  const rect = [x + 0.02, y + 0.02, 1.96, 0.96] as const;
  draw('cursor', null);
  draw('cursor', [
    { rect, stroke: '#140d18', strokeWidth: 0.2, id: 'shade', glide: 2 },
    { rect, stroke: '#ffffff', strokeWidth: 0.1, id: 'frame', glide: 2 },
  ]);
}

function moveCursor(game: Game, dx: number, dy: number): void {
  x = Math.max(0, Math.min(game.rules.width - 2, x + dx));
  y = Math.max(0, Math.min(game.rules.height - 1, y + dy));
  game.overlay(
    'cursor',
    [x, x + 1].map((x) => ({ x, y, color: '#ffffff20' })),
  );
  drawCursor(game);
}

function swap(game: Game): void {
  const { board, runClears, tone } = game;
  const [left, right] = [board.get(x, y), board.get(x + 1, y)];
  if (left === right || left?.fixed || right?.fixed) return;
  board.set(x, y, right);
  board.set(x + 1, y, left);
  board.settle('cells');
  endPops(game);
  tone(520, 2);
  runClears();
}

/** No new panel has the colour of the one above it or the one two to its left, so a new row never matches by itself. */
function addRow({ board, random }: Game, colors: number): void {
  const row: Cell[] = [];
  for (let column = 0; column < board.width; column++) {
    const taken = [board.get(column, 0)?.color, row[column - 2]?.color];
    const free = PANELS.slice(0, colors).filter(({ color }) => !taken.includes(color));
    row.push(free[Math.floor(random() * free.length)]);
  }
  board.insertRow(row);
}

function rise(game: Game, colors: number): void {
  addRow(game, colors);
  endPops(game);
  moveCursor(game, 0, 1);
  waited = 0;
  if (++rowsRisen % ROWS_A_LEVEL === 0) level.set((level.get() ?? 1) + 1);
}

function isFull({ board, rules }: Game): boolean {
  return Array.from({ length: board.width }, (_, column) => board.get(column, rules.height - 1)).some(Boolean);
}

export default definePlugin({
  id: 'swap',
  name: 'Panel Swap',
  description: 'No piece falls: swap panels in a rising stack to line up three, and let what drops make chains.',
  howTo: 'Move the cursor and swap its two panels. Three in a line clear; chains stop the floor for longer.',
  playable: true,
  use: ['level'],
  needs: ['level'],
  provides: { colors: (game) => ({ count: game.options.colors }) },
  conflicts: ['colors', 'puzzle'],
  options: {
    colors: { label: 'Colours', default: 5, min: 4, max: 6, step: 1 },
    level: { label: 'Starting level', subject: 'level', default: 1, min: 1, max: 20, step: 1 },
  },
  rules: {
    width: 6,
    height: 12,
    hiddenRows: 0,
    autoSpawn: false,
    clearsRows: false,
    previews: 0,
    hold: false,
    clearDelay: 30,
  },
  actions: {
    left: { repeat: true },
    right: { repeat: true },
    softDrop: { label: 'Down', repeat: true },
    up: { label: 'Up', key: 'ArrowUp', repeat: true },
    swap: { label: 'Swap', key: 'Space' },
    raise: { label: 'Raise', key: 'KeyC' },
    // These go on working unlisted, for a player who has moved them to other keys.
    rotateCw: { hidden: true, repeat: true },
    rotateCcw: { hidden: true },
    hardDrop: { hidden: true },
    rotate180: { hidden: true },
  },
  stats: { lines: { label: 'Matches' }, bestChain: { label: 'Best chain' }, pieces: { hidden: true } },
  ranking: { by: [['score', 'high']] },
  ready(_event, game) {
    const { width, height } = game.rules;
    if (game.pieces.length > 0) game.refuse('No piece falls in this game, so it cannot be played with any.');
    if (width < 3 || height < 4) game.refuse('Swapping panels needs a board at least 3 wide and 4 high.');
    level = game.service('level') as Level;
    level.set(game.options.level);
    game.stats.bestChain = 0;
    drawGround(game, felt, [{ rect: [0, height - 1, width, 1], fill: '#ec5f7a30' }]);
    for (let row = 0; row < Math.floor(height / 2); row++) addRow(game, game.options.colors);
    moveCursor(game, Math.floor(width / 2) - 1, Math.floor(height / 4));
    game.every(BEAT, () => {
      if (rest > 0) rest -= BEAT;
      else waited += BEAT;
      if (waited >= framesARow()) rise(game, game.options.colors);
      const rect = [0, 0, (width * waited) / framesARow(), 0.09] as const;
      game.draw('next row', [{ rect, fill: '#ffffff', id: `${rowsRisen}`, glide: BEAT }]);
    });
  },
  input({ action, down }, game) {
    if (!down) return;
    const step = STEPS[action];
    if (step) moveCursor(game, ...step);
    else if (SWAPS.includes(action)) swap(game);
    else if (action === 'raise' && !isFull(game)) rise(game, game.options.colors);
  },
  clear(event, game) {
    clearMatches(event, game, findLines(game.board, [ACROSS, UP], 3));
    event.fall = 'cells';
    notePlaces(event, game);
  },
  score(event, game) {
    const [panels, chain] = [event.removed.length, event.chain + 1];
    event.points += 10 * panels * Math.max(1, panels - 2) * chain + 50 * event.chain * chain;
    if (panels > 3) event.labels.push(`${panels} at once`);
    labelChain(event);
    showPops(event, game, felt);
    drawCursor(game);
    game.stats.bestChain = Math.max(game.stats.bestChain ?? 0, chain);
    rest = Math.max(rest, game.rules.clearDelay + 30 * Math.max(0, panels - 3) + 60 * Math.min(event.chain, 5));
  },
});
