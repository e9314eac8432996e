// How good a board is to go on from. Lower is better. The features are Dellacherie's and Thiery's.

import type { Board } from '../engine/board.ts';
import { type Kind, orientationOf, type Placed, place } from '../engine/pieces.ts';
import { gauge } from '../sandbox/gauge.ts';

const WEIGHTS = {
  landingHeight: 12.63,
  erodedCells: -6.6,
  rowTransitions: 9.22,
  columnTransitions: 19.77,
  holes: 13.08,
  wells: 10.49,
  holeDepth: 1.61,
  rowsWithHoles: 24.04,
  /** Ours: at instant gravity a piece cannot climb, so the stack should slope down from where it spawns. */
  barriers: 14,
  /** Ours: a painted cell beside its own colour, or beside another. */
  matches: -70,
  danger: 60,
};

const TOPPED_OUT = 1e9;
const [EMPTY, FILLED, FIXED] = [0, 1, 2];

/** A copy of the board's occupied rows to try pieces on. */
export class Judge {
  private readonly width: number;
  private readonly base: Uint8Array;
  private readonly cells: Uint8Array;
  private readonly heights: Int32Array;
  private top: number;
  /** Of the last piece tried: the rows in use after it, and the part of its cost that no later piece changes. */
  private rows = 0;
  private ownCost = 0;

  /** `ceiling` is the row at which pieces spawn. */
  constructor(
    private readonly board: Board,
    private readonly ceiling: number,
    private readonly instant: boolean,
  ) {
    this.width = board.width;
    this.top = board.stackHeight();
    this.base = new Uint8Array(board.styles.length);
    for (let i = 0; i < this.top * board.width; i++) {
      if (board.styles[i] !== 0) this.base[i] = board.isFixed(i) ? FIXED : FILLED;
    }
    this.cells = new Uint8Array(this.base.length);
    this.heights = new Int32Array(board.width);
  }

  /** True if a covered cell can be entered from the side only by a piece that is still falling. */
  hasLedge(): boolean {
    const { base, width, heights } = this;
    this.cells.set(base);
    this.columnCost(this.top);
    return heights.some((height, x) => {
      const lowestBeside = Math.min(heights[x - 1] ?? Infinity, heights[x + 1] ?? Infinity);
      for (let y = lowestBeside + 1; y < height; y++) if (base[y * width + x] === EMPTY) return true;
      return false;
    });
  }

  cost(piece: Placed): number {
    const { cells, width } = this;
    const { points, bottom, top } = orientationOf(piece);
    cells.set(this.base);
    for (const [x, y] of points) cells[(piece.y + y) * width + piece.x + x] = FILLED;
    let rows = Math.max(this.top, piece.y + top + 1);
    let cleared = 0;
    let eroded = 0;
    for (let y = top; y >= bottom; y--) {
      const start = (piece.y + y) * width;
      if (!cells.subarray(start, start + width).every((cell) => cell === FILLED)) continue;
      cells.copyWithin(start, start + width, rows-- * width);
      cleared++;
      eroded += points.filter((point) => point[1] === y).length;
    }
    const shape = this.rowCost(rows) + this.columnCost(rows) + (this.instant ? WEIGHTS.barriers * this.barriers() : 0);
    const placing = WEIGHTS.landingHeight * (piece.y + (bottom + top) / 2) + WEIGHTS.erodedCells * cleared * eroded;
    const danger = WEIGHTS.danger * Math.max(0, piece.y + top - cleared + 4 - this.ceiling) ** 2;
    this.rows = rows;
    gauge.listener?.(rows * width, '');
    this.ownCost = placing + danger + (piece.paint ? WEIGHTS.matches * this.matches(piece) : 0);
    return shape + this.ownCost;
  }

  /** The cost of `piece` and then the best straight drop of one of `following`, whether or not it could get there. */
  costAhead(piece: Placed, following: readonly Kind[]): number {
    const { base, cells, width, top } = this;
    const before = base.slice();
    this.cost(piece);
    const { ownCost } = this;
    const heights = this.heights.slice();
    base.set(cells);
    this.top = this.rows;
    let least = TOPPED_OUT;
    for (const kind of following) {
      const states = kind.definition.rotatable === false ? kind.states.slice(0, 1) : kind.states;
      states.forEach((state, rotation) => {
        for (let x = -state.left; x + state.right < width; x++) {
          const y = Math.max(...state.points.map(([dx, dy]) => heights[x + dx] - dy));
          if (y + state.top < this.board.height)
            least = Math.min(least, this.cost(place({ kind, paint: undefined }, x, y, rotation, 0)));
        }
      });
    }
    base.set(before);
    this.top = top;
    return ownCost + least;
  }

  private rowCost(rows: number): number {
    const { cells, width } = this;
    // An empty row has two transitions, at the walls. Leaving them out makes boards of any height comparable.
    let transitions = -2 * rows;
    for (let y = 0; y < rows; y++) {
      let previous = true;
      for (let i = y * width; i < (y + 1) * width; i++) {
        if (previous !== (cells[i] !== EMPTY)) transitions++;
        previous = cells[i] !== EMPTY;
      }
      if (!previous) transitions++;
    }
    return WEIGHTS.rowTransitions * transitions;
  }

  private columnCost(rows: number): number {
    const { cells, width, heights } = this;
    const holed = new Set<number>();
    let cost = 0;
    for (let x = 0; x < width; x++) {
      let above = 0;
      let well = 0;
      let previous = false;
      heights[x] = 0;
      for (let y = rows - 1; y >= 0; y--) {
        const i = y * width + x;
        const filled = cells[i] !== EMPTY;
        if (filled !== previous) cost += WEIGHTS.columnTransitions;
        previous = filled;
        const walled = !filled && (x === 0 || cells[i - 1] !== EMPTY) && (x === width - 1 || cells[i + 1] !== EMPTY);
        well = walled ? well + 1 : 0;
        cost += WEIGHTS.wells * well;
        if (filled && above++ === 0) heights[x] = y + 1;
        if (filled || above === 0) continue;
        cost += WEIGHTS.holes + WEIGHTS.holeDepth * above;
        holed.add(y);
      }
      if (!previous) cost += WEIGHTS.columnTransitions;
    }
    return cost + WEIGHTS.rowsWithHoles * holed.size;
  }

  /** How far the stack rises on the way out from the middle, counting tall steps for more. */
  private barriers(): number {
    const { heights, width } = this;
    let total = 0;
    for (let x = 0; x < width - 1; x++) {
      const rise = x < (width - 1) >> 1 ? heights[x] - heights[x + 1] : heights[x + 1] - heights[x];
      if (rise > 0) total += rise === 1 ? 0.5 : rise;
    }
    return total;
  }

  /** Painted pieces belong to games of colour, where rows of like cells are what clears. */
  private matches(piece: Placed): number {
    let total = 0;
    orientationOf(piece).points.forEach(([dx, dy], i) => {
      const color = piece.paint?.[i]?.color;
      const [x, y] = [piece.x + dx, piece.y + dy];
      for (const [stepX, stepY] of [
        [0, -1],
        [-1, 0],
        [1, 0],
      ]) {
        let run = 0;
        while (color !== undefined && this.board.get(x + stepX * (run + 1), y + stepY * (run + 1))?.color === color)
          run++;
        const buries = run === 0 && stepY < 0 && this.board.get(x, y - 1) !== null;
        total += buries ? -0.7 : run * (stepY < 0 ? 1 : 0.5);
      }
    });
    return total;
  }
}
