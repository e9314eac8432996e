// A light copy of the board, which clears as the game was seen to. It only guesses which moves are worth playing out.
import type { Board } from '../engine/board.ts';
import { orientationOf, type Placed } from '../engine/pieces.ts';
import type { Point } from '../plugin-api.ts';

/** What makes cells go, as found by experiment. */
export interface Clears {
  rows: boolean;
  /** Shapes that go when they are of one colour. */
  patterns: readonly (readonly Point[])[];
  /** This many touching cells of one colour go. 0 if they do not. */
  cluster: number;
  /** One colour goes where it joins both walls. */
  band: boolean;
  /** A cell with nothing under it falls. */
  loose: boolean;
  /** It also runs down a slope. */
  slides: boolean;
}

export const goesByColor = ({ patterns, cluster, band }: Clears): boolean => patterns.length > 0 || cluster > 0 || band;

// A cell is 0 if empty, and otherwise the number of its colour, plus `FIXED`.
export const FIXED = 0x100;
export const COLOR = 0xff;
/** The colour of cells that match nothing. */
export const INERT = 0xff;

export class Model {
  width = 0;
  height = 0;
  /** The rows from here up are empty. */
  top = 0;
  cells = new Uint16Array();
  /** By column, as of the last `measure`. */
  heights = new Int32Array();
  /** How many steps the last `resolve` took. */
  chain = 0;
  private marks = new Uint8Array();
  private patch = new Int32Array();

  /** `colors` numbers those that the player can match. */
  constructor(
    private readonly clears: Clears,
    private readonly colors: ReadonlyMap<string, number>,
  ) {}

  read(board: Board): this {
    this.empty(board);
    this.top = board.stackHeight();
    for (let i = 0; i < this.top * this.width; i++) {
      if (board.styles[i] === 0) continue;
      const { color, fixed } = board.palette.get(board.styles[i]);
      this.cells[i] = this.numberOf(color) | (fixed ? FIXED : 0);
    }
    // A heap takes longer to come to rest than a move does.
    if (this.clears.slides) this.fall();
    return this;
  }

  copy(from: Model): this {
    this.empty(from);
    this.top = from.top;
    for (let i = from.top * from.width - 1; i >= 0; i--) this.cells[i] = from.cells[i];
    return this;
  }

  set(x: number, y: number, color: number): void {
    this.cells[y * this.width + x] = color;
    if (y >= this.top) this.top = y + 1;
  }

  put(piece: Placed): this {
    const { flat } = orientationOf(piece);
    for (let i = 0; i < flat.length; i += 2) {
      const color = this.numberOf(piece.paint?.[i / 2]?.color ?? piece.kind.definition.color);
      this.set(piece.x + flat[i], piece.y + flat[i + 1], color);
    }
    if (this.clears.loose) this.fall();
    return this;
  }

  /** Returns how many cells are filled. */
  measure(): number {
    const { cells, width, heights } = this;
    let filled = 0;
    heights.fill(0);
    for (let y = 0, i = 0; y < this.top; y++) {
      for (let x = 0; x < width; x++, i++) {
        if (cells[i] === 0) continue;
        heights[x] = y + 1;
        filled++;
      }
    }
    return filled;
  }

  /** Clears until nothing more goes. Returns how many cells went. */
  resolve(): number {
    let total = 0;
    for (this.chain = 0; ; this.chain++) {
      const gone = (this.clears.rows ? this.removeRows() : 0) + (goesByColor(this.clears) ? this.removeMatches() : 0);
      if (gone === 0) return total;
      total += gone;
    }
  }

  /** Visits each patch of touching cells of one colour. `span` is how many columns it covers. */
  eachPatch(visit: (size: number, span: number, cells: Int32Array) => void): void {
    const { cells, width, patch } = this;
    const end = this.top * width;
    const seen = this.marks.fill(0, 0, end);
    for (let start = 0; start < end; start++) {
      const color = cells[start] & COLOR;
      if (color === 0 || color === INERT || seen[start]) continue;
      let [size, left, right] = [1, width, 0];
      patch[0] = start;
      seen[start] = 1;
      for (let n = 0; n < size; n++) {
        const at = patch[n];
        const x = at % width;
        if (x < left) left = x;
        if (x > right) right = x;
        for (let side = 0; side < 4; side++) {
          if ((side === 0 && x === 0) || (side === 1 && x === width - 1)) continue;
          const next = side < 2 ? at + 2 * side - 1 : at + (2 * side - 5) * width;
          if (next < 0 || next >= end || seen[next] || (cells[next] & COLOR) !== color) continue;
          seen[next] = 1;
          patch[size++] = next;
        }
      }
      visit(size, right - left + 1, patch);
    }
  }

  private numberOf(color: string): number {
    return this.colors.size === 0 ? INERT : (this.colors.get(color) ?? INERT);
  }

  private empty({ width, height }: { width: number; height: number }): void {
    if (width === this.width && height === this.height) {
      this.cells.fill(0, 0, this.top * width);
      return;
    }
    [this.width, this.height] = [width, height];
    this.cells = new Uint16Array(width * height);
    this.marks = new Uint8Array(width * height);
    this.patch = new Int32Array(width * height);
    this.heights = new Int32Array(width);
  }

  private removeRows(): number {
    const { cells, width } = this;
    let gone = 0;
    for (let y = this.top - 1; y >= 0; y--) {
      const end = (y + 1) * width;
      let i = y * width;
      while (i < end && cells[i] !== 0 && cells[i] < FIXED) i++;
      if (i < end) continue;
      cells.copyWithin(y * width, end, this.top * width);
      cells.fill(0, --this.top * width, (this.top + 1) * width);
      gone += width;
    }
    return gone;
  }

  private removeMatches(): number {
    const { cells, width, top } = this;
    const { patterns, cluster, band } = this.clears;
    const matched = new Set<number>();
    if (cluster > 0 || band) {
      this.eachPatch((size, span, patch) => {
        if (band ? span === width : size >= cluster) for (let n = 0; n < size; n++) matched.add(patch[n]);
      });
    }
    for (const pattern of patterns) {
      for (let i = 0; i < top * width; i++) {
        const color = cells[i] & COLOR;
        if (color === 0 || color === INERT) continue;
        const x = i % width;
        let n = 1;
        while (n < pattern.length) {
          const [dx, dy] = pattern[n];
          if (x + dx < 0 || x + dx >= width || (cells[i + dy * width + dx] & COLOR) !== color) break;
          n++;
        }
        if (n === pattern.length) for (const [dx, dy] of pattern) matched.add(i + dy * width + dx);
      }
    }
    for (const i of matched) cells[i] = 0;
    if (matched.size > 0) this.fall();
    return matched.size;
  }

  private fall(): void {
    const { cells, width } = this;
    const end = this.top * width;
    let highest = 0;
    for (let x = 0; x < width; x++) {
      let free = x;
      for (let i = x; i < end; i += width) {
        const cell = cells[i];
        if (cell === 0) continue;
        if (cell >= FIXED) free = i;
        cells[i] = 0;
        cells[free] = cell;
        free += width;
      }
      highest = Math.max(highest, (free - x) / width);
    }
    this.top = highest;
    if (this.clears.slides) this.slide();
  }

  /** Levels the columns until none is two cells above the next. It takes turns from the left and the right, to lean neither way. */
  private slide(): void {
    const { cells, width, heights } = this;
    this.measure();
    for (let side = 1, calm = 0; calm < 2; side = -side) {
      calm++;
      for (let x = side > 0 ? width - 2 : 1; x >= 0 && x < width; x -= side) {
        const from = (heights[x] - 1) * width + x;
        if (heights[x] - heights[x + side] < 2 || cells[from] >= FIXED) continue;
        cells[heights[x + side]++ * width + x + side] = cells[from];
        cells[from] = 0;
        heights[x]--;
        calm = 0;
      }
    }
    this.top = Math.max(...heights);
  }
}
