// Draws a View on a canvas, at any size. It knows nothing of where the view came from.
import type { View } from '../../core/engine/view.ts';
import type { Point, Rules } from '../../core/plugin-api.ts';
import { joinsOf, sizeCanvas } from './piece.tsx';
import { drawGlyph, inkOn, type Skin } from './skin.ts';
import { isSideways, sidesOnScreen, toScreen } from './turn.ts';

/** Where a board lies on its canvas, in device pixels. */
export interface Layout {
  context: CanvasRenderingContext2D;
  rules: Rules;
  /** The rows that are drawn, some hidden ones included. */
  rows: number;
  size: number;
}

const FADE_FRAMES = 20;
const USUAL_HEADROOM = 3;

/** Enough rows to show the piece in play, wherever it is. Give the last answer as `least` to keep the size steady. */
export function rowsToShow({ rules, piece }: View, least = 0): number {
  const top = Math.max(0, ...(piece?.cells ?? []).map(({ y }) => y + 1));
  return Math.min(rules.height + rules.hiddenRows, Math.max(rules.height + USUAL_HEADROOM, top, least));
}

/** Columns and rows on the screen. */
export function extentOf(rules: Rules, rows: number): Point {
  return isSideways(rules.fallsTowards) ? [rows, rules.width] : [rules.width, rows];
}

export function pixelOf({ rules, rows, size }: Layout, x: number, y: number): Point {
  const [column, row] = toScreen(rules.fallsTowards, rules.width, rows, x, y);
  return [column * size, row * size];
}

/** The cell under a pointer. It may lie outside the board. */
export function cellAt({ context, rules, rows }: Layout, pointer: { clientX: number; clientY: number }): Point {
  const box = context.canvas.getBoundingClientRect();
  const [across, down] = extentOf(rules, rows);
  const column = Math.floor(((pointer.clientX - box.left) / box.width) * across);
  const row = Math.floor(((pointer.clientY - box.top) / box.height) * down);
  if (rules.fallsTowards === 'right') return [rules.width - 1 - row, rows - 1 - column];
  // The other three are their own inverses.
  return toScreen(rules.fallsTowards, rules.width, rows, column, row);
}

/** Fills a rectangle given in the board's own cells, which may be fractions. */
export function fillCells(layout: Layout, x: number, y: number, width: number, height: number): void {
  const [x1, y1] = pixelOf(layout, x - 0.5, y - 0.5);
  const [x2, y2] = pixelOf(layout, x + width - 0.5, y + height - 0.5);
  const half = layout.size / 2;
  layout.context.fillRect(
    Math.round(Math.min(x1, x2) + half),
    Math.round(Math.min(y1, y2) + half),
    Math.round(Math.abs(x2 - x1)),
    Math.round(Math.abs(y2 - y1)),
  );
}

function drawWell(layout: Layout): void {
  const { context, rules, rows, size } = layout;
  const hair = 1 / size;
  context.fillStyle = '#1d1714';
  fillCells(layout, 0, 0, rules.width, rows);
  context.fillStyle = '#100c0a';
  fillCells(layout, 0, 0, rules.width, rules.height);
  context.fillStyle = '#241c18';
  if (size >= 8) {
    for (let x = 1; x < rules.width; x++) fillCells(layout, x, 0, hair, rules.height);
    for (let y = 1; y < rules.height; y++) fillCells(layout, 0, y, rules.width, hair);
  }
  context.fillStyle = '#a4521f';
  fillCells(layout, 0, rules.height, rules.width, hair * Math.ceil(size / 24));
}

function drawStack(layout: Layout, view: View, skin: Skin, only?: ReadonlySet<number>): void {
  const { context, rules, rows, size } = layout;
  const { cells, groups, written, styles } = view;
  const { width } = rules;
  // A finished game shows what was hidden.
  const fadeAfter = view.result ? null : rules.fadeAfter;
  const joins = (index: number, other: number): number => (cells[other] && groups[other] === groups[index] ? 1 : 0);
  for (let index = 0; index < Math.min(cells.length, rows * width); index++) {
    if (cells[index] === 0 || only?.has(Math.floor(index / width)) === false) continue;
    if (fadeAfter !== null) {
      const left = written[index] + fadeAfter - view.frame;
      if (left <= 0) continue;
      context.globalAlpha = Math.min(1, left / Math.min(FADE_FRAMES, fadeAfter));
    }
    const x = index % width;
    let sides = joins(index, index + width) + 4 * joins(index, index - width);
    if (x < width - 1) sides += 2 * joins(index, index + 1);
    if (x > 0) sides += 8 * joins(index, index - 1);
    const joined = groups[index] === 0 ? 0 : sidesOnScreen(rules.fallsTowards, sides);
    skin.draw(context, styles[cells[index]], rules.look, ...pixelOf(layout, x, (index - x) / width), size, joined);
  }
  context.globalAlpha = 1;
}

function drawPieceInPlay(layout: Layout, { piece, ghost }: View, skin: Skin): void {
  if (!piece) return;
  const { context, rules, size } = layout;
  const line = Math.max(1, Math.round(size / 16));
  context.lineWidth = line;
  ghost.forEach(([x, y], i) => {
    const [left, top] = pixelOf(layout, x, y);
    const { color } = piece.cells[i];
    context.fillStyle = context.strokeStyle = inkOn(color) === inkOn('#000') ? '#b9a999' : color;
    context.globalAlpha = size < 8 ? 0.4 : 0.14;
    context.fillRect(left, top, size, size);
    context.globalAlpha = 0.65;
    if (size >= 8) context.strokeRect(left + 1.5 * line, top + 1.5 * line, size - 3 * line, size - 3 * line);
  });
  context.globalAlpha = 1;
  joinsOf(piece.cells).forEach((sides, i) => {
    const cell = piece.cells[i];
    const joined = sidesOnScreen(rules.fallsTowards, sides);
    skin.draw(context, cell, rules.look, ...pixelOf(layout, cell.x, cell.y), size, joined);
  });
}

/** A mark with a glyph is that glyph in its colour. One without covers its cell. */
function drawMarks(layout: Layout, { marks }: View): void {
  const { context, size } = layout;
  for (const { x, y, color, glyph } of marks) {
    const [left, top] = pixelOf(layout, x, y);
    context.fillStyle = color;
    if (glyph) drawGlyph(context, glyph, left, top, size);
    else context.fillRect(left, top, size, size);
  }
}

function drawLayers(layout: Layout, view: View, skin: Skin, only?: ReadonlySet<number>): void {
  drawWell(layout);
  drawStack(layout, view, skin, only);
  drawMarks(layout, view);
  drawPieceInPlay(layout, view, skin);
}

/** Brings some rows of a board that `drawBoard` drew up to date. */
export function redrawRows(layout: Layout, view: View, skin: Skin, rows: ReadonlySet<number>): void {
  if (rows.size === 0) return;
  const { context, rules, size } = layout;
  context.save();
  context.beginPath();
  for (const y of rows) {
    const [[x1, y1], [x2, y2]] = [pixelOf(layout, 0, y), pixelOf(layout, rules.width - 1, y)];
    context.rect(Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1) + size, Math.abs(y2 - y1) + size);
  }
  context.clip();
  drawLayers(layout, view, skin, rows);
  context.restore();
}

/** Draws as large as fits in `room`, in CSS pixels, with a whole number of device pixels to a cell. */
export function drawBoard(
  canvas: HTMLCanvasElement,
  view: View,
  skin: Skin,
  room: { width: number; height: number },
  rows: number = rowsToShow(view),
): Layout {
  const { rules } = view;
  const [across, down] = extentOf(rules, rows);
  const size = Math.max(1, Math.floor(Math.min(room.width / across, room.height / down) * devicePixelRatio + 0.01));
  const layout = { context: sizeCanvas(canvas, across * size, down * size), rules, rows, size };
  drawLayers(layout, view, skin);
  return layout;
}
