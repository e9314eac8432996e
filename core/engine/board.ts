import type { Cell } from '../plugin-api.ts';
import { Palette, packGroup, type SavedPalette, unpackGroup } from './cells.ts';
import { orientationOf, type Placed } from './pieces.ts';

/** A board's storage, one entry a cell from the floor up. Plugins read and write the same memory. */
export interface Grid {
  /** Numbers from the palette; 0 is empty. */
  styles: Uint16Array;
  groups: Int32Array;
  /** The frame at which each cell was written. */
  written: Int32Array;
}

export interface SavedBoard extends Grid {
  width: number;
  height: number;
  palette: SavedPalette;
}

export const NO_CELLS: readonly number[] = [];

export class Board {
  width = 0;
  /** Hidden rows included. */
  height = 0;
  styles: Uint16Array;
  groups: Int32Array;
  written: Int32Array;
  palette = new Palette();
  /** Numbers that the palette must keep though the board may lack them: those of cells just removed, while they are scored. */
  spared = NO_CELLS;

  constructor(private grid: Grid) {
    ({ styles: this.styles, groups: this.groups, written: this.written } = grid);
  }

  /** Empties the board. */
  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.styles = this.grid.styles.subarray(0, width * height).fill(0);
    this.groups = this.grid.groups.subarray(0, width * height);
    this.written = this.grid.written.subarray(0, width * height);
  }

  /** Cells keep their coordinates, and those outside are dropped. */
  reshape(width: number, height: number): void {
    const [old, oldWidth] = [this.copyCells(), this.width];
    const [columns, rows] = [Math.min(width, oldWidth), Math.min(height, this.height)];
    this.resize(width, height);
    for (const plane of ['styles', 'groups', 'written'] as const)
      for (let y = 0; y < rows; y++)
        this[plane].set(old[plane].subarray(y * oldWidth, y * oldWidth + columns), y * width);
  }

  /** Moves the cells into memory of the board's own, so that the sandbox's can be collected. */
  detach(): void {
    this.grid = this.copyCells();
    Object.assign(this, this.grid);
  }

  save(): SavedBoard {
    return { ...this.copyCells(), width: this.width, height: this.height, palette: this.palette.save() };
  }

  restore(saved: SavedBoard): void {
    this.resize(saved.width, saved.height);
    this.styles.set(saved.styles);
    this.groups.set(saved.groups);
    this.written.set(saved.written);
    this.palette = Palette.from(saved.palette);
    this.spared = NO_CELLS;
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  get(x: number, y: number): Cell | null {
    const index = y * this.width + x;
    if (!this.contains(x, y) || this.styles[index] === 0) return null;
    const style = this.palette.get(this.styles[index]);
    return this.groups[index] === 0 ? style : { ...style, group: unpackGroup(this.groups[index]) };
  }

  set(x: number, y: number, cell: Cell | null, frame: number): void {
    const index = y * this.width + x;
    this.styles[index] = cell === null ? 0 : this.styleNumber(cell);
    this.groups[index] = packGroup(cell?.group);
    this.written[index] = frame;
  }

  styleNumber(cell: Cell): number {
    this.palette.sweep(this.styles, this.spared);
    return this.palette.numberOf(cell);
  }

  isFixed(index: number): boolean {
    return this.palette.get(this.styles[index]).fixed === true;
  }

  moveCell(from: number, to: number): void {
    this.styles[to] = this.styles[from];
    this.groups[to] = this.groups[from];
    this.written[to] = this.written[from];
    this.styles[from] = 0;
  }

  fits(piece: Placed, dx = 0, dy = 0): boolean {
    const { flat, left, right, bottom, top } = orientationOf(piece);
    const { styles, width } = this;
    const x = piece.x + dx;
    const y = piece.y + dy;
    if (x + left < 0 || x + right >= width || y + bottom < 0 || y + top >= this.height) return false;
    for (let i = 0; i < flat.length; i += 2) {
      if (styles[(y + flat[i + 1]) * width + x + flat[i]] !== 0) return false;
    }
    return true;
  }

  /** How many rows a piece that fits can fall, up to `most`. */
  dropDistance(piece: Placed, most: number = this.height): number {
    const { flat, bottom } = orientationOf(piece);
    const { styles, width } = this;
    let rows = Math.min(most, piece.y + bottom);
    for (let i = 0; i < flat.length; i += 2) {
      const index = (piece.y + flat[i + 1]) * width + piece.x + flat[i];
      let free = 0;
      while (free < rows && styles[index - (free + 1) * width] === 0) free++;
      rows = free;
    }
    return rows;
  }

  /** The number of rows up to and including the highest filled one. */
  stackHeight(): number {
    let index = this.styles.length - 1;
    while (index >= 0 && this.styles[index] === 0) index--;
    return index < 0 ? 0 : Math.floor(index / this.width) + 1;
  }

  isEmpty(fromRow = 0): boolean {
    const { styles } = this;
    for (let index = fromRow * this.width; index < styles.length; index++) if (styles[index] !== 0) return false;
    return true;
  }

  /** Lowest first. A row with a fixed cell is never full. */
  fullRows(): number[] {
    const { styles, width } = this;
    const rows: number[] = [];
    for (let y = 0; y < this.height; y++) {
      const end = (y + 1) * width;
      let index = y * width;
      while (index < end && styles[index] !== 0) index++;
      if (index < end) continue;
      for (index = y * width; index < end && !this.isFixed(index); ) index++;
      if (index === end) rows.push(y);
    }
    return rows;
  }

  /** Returns true if a cell was pushed out of the top. */
  insertRow(cells: readonly (Cell | null)[], y: number, frame: number): boolean {
    const overflow = !this.isEmpty(this.height - 1);
    this.shiftRows(y, y + 1);
    for (let x = 0; x < this.width; x++) this.set(x, y, cells[x], frame);
    return overflow;
  }

  removeRow(y: number): void {
    this.shiftRows(y + 1, y);
    this.styles.fill(0, (this.height - 1) * this.width);
  }

  /** The locked cells as '#' and '.', from the highest filled row down. */
  picture(): string[] {
    const rows: string[] = [];
    for (let y = this.stackHeight() - 1; y >= 0; y--) {
      const row = this.styles.subarray(y * this.width, (y + 1) * this.width);
      rows.push(Array.from(row, (style) => (style === 0 ? '.' : '#')).join(''));
    }
    return rows;
  }

  private copyCells(): Grid {
    return { styles: this.styles.slice(), groups: this.groups.slice(), written: this.written.slice() };
  }

  private shiftRows(from: number, to: number): void {
    for (const plane of [this.styles, this.groups, this.written]) plane.copyWithin(to * this.width, from * this.width);
  }
}
