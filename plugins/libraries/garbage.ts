import { type Cell, definePlugin, type Game } from 'minosmith/plugin';

type Random = () => number;

/**
 * Garbage that suits the board and the pieces, whatever their size. Amounts are in lines, and a line is as thick as a
 * cell of a piece. Write `use: ['garbage']`, then `game.service<Garbage>('garbage')`.
 *
 * Holes are drawn from the library's own stream. Pass your `game.random` to keep them apart from other plugins' garbage.
 */
export interface Garbage {
  /** What garbage is made of. Its tag is 'garbage'. */
  readonly cell: Cell;
  /** Pushes up `lines` lines now, all with their hole in one column. */
  raise(lines: number, random?: Random): void;
  /** Returns a function that pushes up one line, whose hole is never under the last one's. */
  riser(random?: Random): () => void;
  /** The lines of the board that hold any garbage. */
  count(): number;
  /** A new, empty queue of garbage that waits to rise. */
  queue(random?: Random): GarbageQueue;
}

export interface GarbageQueue {
  /** One attack, which may rise `delay` frames from now. */
  add(lines: number, delay?: number): void;
  waiting(): number;
  /** Spends an attack on what waits, oldest first, and returns what is left of it. */
  cancel(attack: number): number;
  /**
   * Raises up to `most` lines that are due, and returns how many. `messiness` is the chance that the hole moves from
   * one line of an attack to the next.
   */
  release(most: number, messiness?: number): number;
}

const CELL: Cell = Object.freeze({ color: '#7d8494', tag: 'garbage' });
/** Lines that share a hole. No board is higher, and it lets `most` be Infinity. */
const LONGEST_RUN = 200;

const placesForHole = ({ board, rules }: Game): number => Math.floor(board.width / rules.cellSize);

function insert({ board, rules: { cellSize } }: Game, lines: number, hole: number): void {
  const row = Array.from({ length: board.width }, (_, x) => (Math.floor(x / cellSize) === hole ? null : CELL));
  for (let n = 0; n < lines * cellSize; n++) board.insertRow(row);
}

function raise(game: Game, lines: number, random: Random): void {
  insert(game, lines, Math.floor(random() * placesForHole(game)));
}

function riser(game: Game, random: Random): () => void {
  let hole = Math.floor(random() * placesForHole(game));
  return () => {
    const places = placesForHole(game);
    hole = (hole + 1 + Math.floor(random() * (places - 1))) % places;
    insert(game, 1, hole);
  };
}

function count({ board, rules }: Game): number {
  let rows = 0;
  for (let y = 0; y < board.height; y++) {
    let x = 0;
    while (x < board.width && board.get(x, y)?.tag !== CELL.tag) x++;
    if (x < board.width) rows++;
  }
  return Math.ceil(rows / rules.cellSize);
}

function queue(game: Game, random: Random): GarbageQueue {
  const attacks: { lines: number; due: number }[] = [];
  /** Takes up to `most` lines off the oldest attack, and returns how many. */
  const take = (most: number): number => {
    const lines = Math.min(most, attacks[0].lines);
    attacks[0].lines -= lines;
    if (attacks[0].lines === 0) attacks.shift();
    return lines;
  };
  return {
    add(lines, delay = 0) {
      if (lines > 0) attacks.push({ lines, due: game.frame + delay });
    },
    waiting: () => attacks.reduce((sum, { lines }) => sum + lines, 0),
    cancel(attack) {
      let left = attack;
      while (left > 0 && attacks.length > 0) left -= take(left);
      return left;
    },
    release(most, messiness = 0) {
      let risen = 0;
      while (risen < most && attacks[0]?.due <= game.frame) {
        let lines = 1;
        while (lines < Math.min(most - risen, LONGEST_RUN) && random() >= messiness) lines++;
        lines = take(lines);
        raise(game, lines, random);
        risen += lines;
      }
      return risen;
    },
  };
}

export default definePlugin({
  id: 'garbage',
  name: 'Garbage library',
  description: 'Raises, queues and counts garbage for other plugins.',
  category: 'Libraries',
  provides: {
    garbage: (game): Garbage => ({
      cell: CELL,
      raise: (lines, random = game.random) => raise(game, lines, random),
      riser: (random = game.random) => riser(game, random),
      count: () => count(game),
      queue: (random = game.random) => queue(game, random),
    }),
  },
});
