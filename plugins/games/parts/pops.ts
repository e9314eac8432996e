// How the colour-matching games show a clear. The engine removes cells and drops the rest in one instant, so this
// paints over those columns and acts it out: the match swells and bursts, and then what stood on it falls.
import type { Asset, Cell, Drawing, Events, Game, Point, Sprite } from 'minosmith/plugin';
import { COLORS, cellsOn } from './colors.ts';
import pop from './pop.wav';

/** A sheet is a row of squares of this many pixels. */
const TILE = 96;
/** A larger clear is left to the engine's own sparks. */
const MOST_SHOWN = 300;

/** The colour behind each column. */
export type Ground = (x: number) => string;

let before: Point[] = [];
let cancels: (() => void)[] = [];

export const tileOf = (image: Asset, n: number): Sprite => ({ image, part: [n * TILE, 0, TILE, TILE] });

/** The colours, each with its picture from a sheet. */
export const dress = (sheet: Asset): Cell[] => COLORS.map((cell, n) => ({ ...cell, sprite: tileOf(sheet, n) }));

export function drawGround({ rules, draw }: Game, ground: Ground, more: Drawing[] = []): void {
  const columns = Array.from(
    { length: rules.width },
    (_, x): Drawing => ({ rect: [x, 0, 1, rules.height], fill: ground(x) }),
  );
  draw('ground', [...columns, ...more], 'under');
}

/** The plain shape is for a player who has turned pictures off, and is otherwise hidden by the sprite. */
function likeness(
  { color, glyph = '', sprite }: Readonly<Cell>,
  [x, y]: Point,
  size: number,
  how: Partial<Drawing>,
): Drawing[] {
  const square = (side: number) => [x + (1 - side) / 2, y + (1 - side) / 2, side, side] as const;
  const plain = {
    ...how,
    rect: square(size * (sprite ? 0.3 : 0.6)),
    fill: color,
    stroke: color,
    strokeWidth: 0.3 * size * (sprite ? 0.3 : 1),
  };
  const mark = { text: glyph, at: [x + 0.5, y + 0.5 - 0.22 * size], size: 0.65 * size, align: 'center' } as const;
  if (!sprite) return [plain, { ...how, ...mark, id: `${how.id}g`, fill: '#000000c0' }];
  const [left, bottom] = square(size);
  return [plain, { ...how, id: `${how.id}s`, sprite, at: [left, bottom], size: [size, size] }];
}

/** For when the board changes under the show. */
export function endPops(game: Game): void {
  for (const cancel of cancels.splice(0)) cancel();
  game.draw('pops', null);
}

/** For the end of `clear`. */
export function notePlaces({ cells }: Events['clear'], { board }: Game): void {
  before = cells.length > 0 ? cellsOn(board) : [];
}

/** Cells keep their order in a column, however they fall. */
function fallsOf(
  { board }: Game,
  removed: Events['score']['removed'],
): { cell: Readonly<Cell>; from: Point; to: Point }[] {
  const gone = new Set(removed.map(({ x, y }) => y * board.width + x));
  const after = cellsOn(board);
  return Array.from({ length: board.width }, (_, column) => {
    const was = before.filter(([x, y]) => x === column && !gone.has(y * board.width + x));
    const now = after.filter(([x]) => x === column);
    return now.flatMap((to, n) => {
      const cell = board.get(...to);
      return cell && was.length === now.length && was[n][1] !== to[1] ? [{ cell, from: was[n], to }] : [];
    });
  }).flat();
}

/** For `score`. */
export function showPops({ removed, chain }: Events['score'], game: Game, ground: Ground): void {
  if (removed.length === 0) return;
  endPops(game);
  game.play(pop, { pitch: 2 ** (Math.min(chain, 8) / 6) });
  if (chain > 0) game.effect({ shake: Math.min(0.3, 0.05 * chain) });
  const { clearDelay, fadeAfter, height } = game.rules;
  if (clearDelay < 8 || fadeAfter !== null || before.length > MOST_SHOWN || removed.length > before.length) return;
  const falls = fallsOf(game, removed);
  const covers = falls.flatMap(({ to: [x, y] }): Drawing[] =>
    y < height ? [{ rect: [x, y, 1, 1], fill: ground(x) }] : [],
  );
  const glide = Math.floor(clearDelay / 4);
  const draw = (size: number, opacity: number, end: 'from' | 'to'): void =>
    game.draw('pops', [
      ...covers,
      ...falls.flatMap((fall, n) => likeness(fall.cell, fall[end], 1, { id: `${game.stats.lines}f${n}`, glide })),
      ...(end === 'from' ? removed : []).flatMap((cell, n) =>
        likeness(cell, [cell.x, cell.y], size, { id: `${game.stats.lines}p${n}`, glide, opacity }),
      ),
    ]);
  draw(1, 1, 'from');
  cancels = [
    game.after(1, () => draw(1.25, 1, 'from')),
    game.after(glide + 1, () => draw(0.2, 0, 'from')),
    game.after(2 * glide + 1, () => draw(0.2, 0, 'to')),
    game.after(3 * glide + 1, () => endPops(game)),
  ];
}
