// The board as plugins see it. Cells are read and written in shared memory, with no call to the host
// except the first time that a style is met.
import * as check from '../../check.ts';
import { CELL_FIELDS, MAX_GROUP, packGroup, unpackGroup } from '../../engine/cells.ts';
import type { Board, Cell } from '../../plugin-api.ts';
import { Word } from '../layout.ts';
import { ask, deepFreeze, freeze, groups, styles, toText, words, written } from './host.ts';
import { beforeWrite, question, readOnly } from './running.ts';

export let width = 0;
export let height = 0;
/** Where each row begins. Any other `y`, such as -1 or 0.5, finds undefined and so reads as outside the board. */
export let rowStarts: number[] = [];

const MOST_GROUPED = 2048;
let epoch = 0;
let byNumber: Readonly<Cell>[] = [];
let grouped = new Map<number, Readonly<Cell>>();
let byKey: Record<string, number | undefined> = Object.create(null);
/** Cells that were read and whose key would be slow to make. They are frozen, so a plugin can only move them. */
let byCell = new WeakMap<Cell, number>();

function forgetIfSwept(): void {
  if (epoch === words[Word.paletteEpoch]) return;
  epoch = words[Word.paletteEpoch];
  byNumber = [];
  grouped = new Map();
  byKey = Object.create(null);
  byCell = new WeakMap();
}

const isRich = ({ data, sprite, opacity, fadeAfter }: Cell): boolean =>
  data !== undefined || sprite !== undefined || opacity !== undefined || fadeAfter !== undefined;

function readStyle(style: number): Readonly<Cell> {
  const cell = deepFreeze(ask<Cell>('style', style));
  if (isRich(cell)) byCell.set(cell, style);
  return cell;
}

export function cellFrom(style: number, group: number): Readonly<Cell> {
  if (epoch !== words[Word.paletteEpoch]) forgetIfSwept();
  byNumber[style] ??= readStyle(style);
  if (group === 0) return byNumber[style];
  const key = group * 0x1_0000 + style;
  let cell = grouped.get(key);
  if (cell === undefined) {
    if (grouped.size === MOST_GROUPED) grouped.clear();
    cell = freeze({ ...byNumber[style], group: unpackGroup(group) });
    grouped.set(key, cell);
  }
  return cell;
}

const isText = (value: unknown): boolean => value === undefined || typeof value === 'string';

/** A removed cell has its `x` and `y`, and may be put back as it is. Other names join these once they have been warned of. */
const FIELDS: Record<string, 1 | undefined> = Object.create(null);
for (const name of [...CELL_FIELDS, 'x', 'y']) FIELDS[name] = 1;
let lastInspected: unknown;
/** After this many, only a cell of a new style is looked over, so that a plugin that writes many pays little. */
let inspectionsLeft = 1000;

function warnOfOtherFields(cell: unknown): void {
  lastInspected = cell;
  inspectionsLeft--;
  if (typeof cell !== 'object') return;
  for (const name in cell) {
    if (FIELDS[name]) continue;
    FIELDS[name] = 1;
    const shown = name.slice(0, 40);
    ask(
      'warn',
      `a cell has no field "${shown}", so it is not kept. Put it in data, as in: { color, data: { ${shown}: … } }`,
    );
  }
}

function styleNumber(cell: Cell): number {
  if (typeof cell !== 'object')
    check.refuse('the cell for board.set', "null or a cell, such as { color: '#e8543f' }", cell);
  if (inspectionsLeft > 0 && cell !== lastInspected) warnOfOtherFields(cell);
  const { color, edgeColor, glyph, tag, fixed, data, opacity, fadeAfter, sprite } = cell;
  if (epoch !== words[Word.paletteEpoch]) forgetIfSwept();
  const rich = isRich(cell);
  const read = rich && byCell.get(cell);
  if (read) return read;
  let key: string | undefined;
  if (typeof color === 'string') {
    if (edgeColor === undefined && glyph === undefined && tag === undefined && fixed === undefined) key = color;
    else if (isText(edgeColor) && isText(glyph) && isText(tag) && (fixed === undefined || typeof fixed === 'boolean')) {
      key = `${color}\n${edgeColor}\n${glyph}\n${fixed}\n${tag === undefined ? '' : `:${tag}`}`;
    }
  }
  if (rich && key !== undefined) key = `\n${toText({ data, opacity, fadeAfter, sprite })}\n${key}`;
  const known = key !== undefined && byKey[key];
  if (known) return known;
  if (cell !== lastInspected) warnOfOtherFields(cell);
  const number = ask<number>('styleNumber', { color, edgeColor, glyph, tag, fixed, data, opacity, fadeAfter, sprite });
  forgetIfSwept();
  if (key !== undefined) byKey[key] = number;
  return number;
}

export function setSize(size: [width: number, height: number]): void {
  if (size[0] === width && size[1] === height) return;
  width = size[0];
  height = size[1];
  rowStarts = [];
  for (let y = 0; y < height; y++) rowStarts[y] = y * width;
}

export const board: Board = freeze({
  get width() {
    return width;
  },
  set width(_) {
    readOnly('board.width', 'Use game.resize({ width: … }).');
  },
  get height() {
    return height;
  },
  set height(_) {
    readOnly('board.height', 'Use game.resize({ height: … }).');
  },
  get(x, y) {
    if (x < 0 || x >= width) return null;
    const style = styles[rowStarts[y] + x];
    return style ? cellFrom(style, groups[rowStarts[y] + x]) : null;
  },
  blocked(x, y) {
    return x < 0 || x >= width || styles[rowStarts[y] + x] !== 0;
  },
  set(x, y, cell) {
    if (question !== undefined) beforeWrite('board.set');
    if (typeof x !== 'number' || (x & 0xff) !== x || x >= width) check.whole(x, 'x in board.set', 0, width - 1);
    if (typeof y !== 'number' || (y & 0xff) !== y || y >= height) check.whole(y, 'y in board.set', 0, height - 1);
    const index = y * width + x;
    if (cell === null) {
      styles[index] = 0;
      return;
    }
    const style = styleNumber(cell);
    const { group } = cell;
    groups[index] = group === undefined ? 0 : packGroup(check.whole(group, 'cell.group', -MAX_GROUP, MAX_GROUP));
    styles[index] = style;
    written[index] = words[Word.clock];
  },
  insertRow(cells, y = 0) {
    beforeWrite('board.insertRow');
    ask('insertRow', cells, y);
    for (let x = 0; x < width && inspectionsLeft > 0; x++) if (cells[x] !== lastInspected) warnOfOtherFields(cells[x]);
  },
  removeRow(y) {
    beforeWrite('board.removeRow');
    ask('removeRow', y);
  },
  settle(fall) {
    beforeWrite('board.settle');
    ask('settle', fall);
  },
} satisfies Board);
