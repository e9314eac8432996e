import { checkSprite } from '../assets.ts';
import * as check from '../check.ts';
import { checkJson } from '../json.ts';
import { LIMITS } from '../limits.ts';
import type { Cell } from '../plugin-api.ts';

/** All of a cell but its group. A board holds few of these, so it stores their numbers. */
export type Style = Readonly<Omit<Cell, 'group'>>;

// biome-ignore format: a list of names
export const CELL_FIELDS: readonly string[] = [
  'color', 'edgeColor', 'glyph', 'tag', 'group', 'fixed', 'data', 'opacity', 'fadeAfter', 'sprite',
];

export const MAX_GROUP = 2_000_000_000;

/** A board stores 0 for "no group", and so moves the other numbers out of its way. */
export function packGroup(group: number | undefined): number {
  if (group === undefined) return 0;
  return group >= 0 ? group + 1 : group;
}

export function unpackGroup(packed: number): number {
  return packed > 0 ? packed - 1 : packed;
}

/** Other fields are dropped, so that a removed cell with its `x` and `y` can be put back. */
function checkFields(value: unknown, field: string): Partial<Cell> {
  const { color, edgeColor, glyph, tag, group, fixed, data, opacity, fadeAfter, sprite } = check.record(value, field);
  const cell: Partial<Cell> = {};
  if (color !== undefined) cell.color = check.color(color, `${field}.color`);
  if (edgeColor !== undefined) cell.edgeColor = check.color(edgeColor, `${field}.edgeColor`);
  if (glyph !== undefined) cell.glyph = check.glyph(glyph, `${field}.glyph`);
  if (tag !== undefined) cell.tag = check.text(tag, `${field}.tag`);
  if (group !== undefined) cell.group = check.whole(group, `${field}.group`, -MAX_GROUP, MAX_GROUP);
  if (fixed !== undefined) cell.fixed = check.boolean(fixed, `${field}.fixed`);
  if (data !== undefined) cell.data = checkJson(data, `${field}.data`, 'cell-data-bytes', LIMITS.cellDataBytes);
  if (opacity !== undefined) cell.opacity = check.number(opacity, `${field}.opacity`, 0, 1);
  if (fadeAfter !== undefined) cell.fadeAfter = check.whole(fadeAfter, `${field}.fadeAfter`, 0, LIMITS.replayFrames);
  if (sprite !== undefined) cell.sprite = checkSprite(sprite, `${field}.sprite`);
  return cell;
}

export function checkCell(value: unknown, field: string): Cell {
  const cell = checkFields(value, field);
  return { ...cell, color: check.color(cell.color, `${field}.color`) };
}

export function checkPaint(value: unknown, field: string): (Partial<Cell> | null)[] {
  return check.list(value, field, LIMITS.cellsInPiece, (cell, at) => (cell === null ? null : checkFields(cell, at)));
}

const SWEEP_AT_LEAST = 1024;
/** Stands in for a number that the palette never gave out. */
const UNKNOWN: Style = { color: '#808080' };

export interface SavedPalette {
  epoch: number;
  styles: readonly (Style | undefined)[];
  numbers: ReadonlyMap<string, number>;
  free: readonly number[];
  sweepAt: number;
}

function copyOf(palette: SavedPalette): SavedPalette {
  return { ...palette, styles: [...palette.styles], numbers: new Map(palette.numbers), free: [...palette.free] };
}

/** Numbers the styles on a board, from 1. */
export class Palette {
  /** Rises when numbers are withdrawn, so that whoever remembers them knows to forget. */
  epoch = 0;
  private readonly styles: (Style | undefined)[] = [undefined];
  private readonly numbers = new Map<string, number>();
  private readonly free: number[] = [];
  private sweepAt = SWEEP_AT_LEAST;

  static from(saved: SavedPalette): Palette {
    return Object.assign(new Palette(), copyOf(saved));
  }

  save(): SavedPalette {
    const { epoch, styles, numbers, free, sweepAt } = this;
    return copyOf({ epoch, styles, numbers, free, sweepAt });
  }

  get(number: number): Style {
    return this.styles[number] ?? UNKNOWN;
  }

  numberOf({ color, edgeColor, glyph, tag, fixed, data, opacity, fadeAfter, sprite }: Style): number {
    const plain =
      data === undefined && (edgeColor ?? glyph ?? tag ?? fixed ?? opacity ?? fadeAfter ?? sprite) === undefined;
    const key = plain
      ? color
      : JSON.stringify({ color, edgeColor, glyph, tag, fixed, data, opacity, fadeAfter, sprite });
    let number = this.numbers.get(key);
    if (number === undefined) {
      number = this.free.pop() ?? this.styles.length;
      this.styles[number] = plain ? { color } : JSON.parse(key);
      this.numbers.set(key, number);
    }
    return number;
  }

  /** Withdraws the numbers that both lists lack, once there are many: a plugin may invent colours for ever. */
  sweep(inUse: Uint16Array, spared: readonly number[]): void {
    if (this.numbers.size < this.sweepAt) return;
    const kept = new Set([...inUse, ...spared]);
    for (const [key, number] of this.numbers) {
      if (kept.has(number)) continue;
      this.numbers.delete(key);
      this.free.push(number);
    }
    this.sweepAt = 2 * this.numbers.size + SWEEP_AT_LEAST;
    this.epoch++;
  }
}
