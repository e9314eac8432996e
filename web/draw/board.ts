// Draws a View on a canvas, at any size. It knows nothing of where the view came from.
import type { View } from '../../core/engine/view.ts';
import { changedRows } from './changes.ts';
import { Layout, type Room } from './layout.ts';
import { joinsOf, sizeCanvas } from './piece.tsx';
import { type Brush, bitmapOf, drawGlyph, inkOn, type Skin } from './skin.ts';
import { sidesOnScreen } from './turn.ts';

interface Surface {
  context: CanvasRenderingContext2D;
  layout: Layout;
  skin: Skin;
  /** The board with nothing on it. */
  well: ImageBitmap;
}

const FADE_FRAMES = 20;
const LIGHT_INK = inkOn('#000');

function drawWell(layout: Layout): ImageBitmap {
  const { shape, rows, size } = layout;
  const hair = 1 / size;
  return bitmapOf(layout.width, layout.height, (context) => {
    const fill = (color: string, x: number, y: number, width: number, height: number): void => {
      context.fillStyle = color;
      context.fillRect(...layout.rectOf(x, y, width, height));
    };
    fill('#1d1714', 0, 0, shape.width, rows);
    fill('#100c0a', 0, 0, shape.width, shape.height);
    if (size >= 8) {
      for (let x = 1; x < shape.width; x++) fill('#241c18', x, 0, hair, shape.height);
      for (let y = 1; y < shape.height; y++) fill('#241c18', 0, y, shape.width, hair);
    }
    fill('#a4521f', 0, shape.height, shape.width, hair * Math.ceil(size / 24));
  });
}

function drawStack({ context, layout, skin }: Surface, view: View, only?: Uint8Array): void {
  const { cells, groups, written, styles, rules } = view;
  const { width } = rules;
  // A finished game shows what was hidden.
  const fadeAfter = view.result ? null : rules.fadeAfter;
  const brushes: Brush[] = [];
  const joins = (index: number, other: number): number => (cells[other] && groups[other] === groups[index] ? 1 : 0);
  for (let y = Math.min(cells.length / width, layout.rows) - 1; y >= 0; y--) {
    if (only?.[y] === 0) continue;
    for (let x = 0, index = y * width; x < width; x++, index++) {
      const style = cells[index];
      if (style === 0) continue;
      if (fadeAfter !== null) {
        const left = written[index] + fadeAfter - view.frame;
        if (left <= 0) continue;
        context.globalAlpha = Math.min(1, left / Math.min(FADE_FRAMES, fadeAfter));
      }
      let sides = 0;
      if (groups[index] !== 0) {
        if (index + width < cells.length) sides += joins(index, index + width);
        if (x < width - 1) sides += 2 * joins(index, index + 1);
        if (y > 0) sides += 4 * joins(index, index - width);
        if (x > 0) sides += 8 * joins(index, index - 1);
      }
      brushes[style] ??= skin.brush(styles[style], rules.look, layout.size);
      brushes[style](context, layout.left(x, y), layout.top(x, y), sidesOnScreen(rules.fallsTowards, sides));
    }
  }
  if (fadeAfter !== null) context.globalAlpha = 1;
}

/** A mark with a glyph is that glyph in its colour. One without covers its cell. */
function drawMarks({ context, layout }: Surface, { marks }: View): void {
  const { size } = layout;
  for (const { x, y, color, glyph } of marks) {
    context.fillStyle = color;
    if (glyph) drawGlyph(context, glyph, layout.left(x, y), layout.top(x, y), size);
    else context.fillRect(layout.left(x, y), layout.top(x, y), size, size);
  }
}

function drawPieceInPlay({ context, layout, skin }: Surface, { piece, ghost, rules }: View): void {
  if (!piece) return;
  const { size } = layout;
  const line = Math.max(1, Math.round(size / 16));
  context.lineWidth = line;
  ghost.forEach(([x, y], i) => {
    const [left, top] = [layout.left(x, y), layout.top(x, y)];
    const { color } = piece.cells[i];
    if (color !== piece.cells[i - 1]?.color)
      context.fillStyle = context.strokeStyle = inkOn(color) === LIGHT_INK ? '#b9a999' : color;
    context.globalAlpha = size < 8 ? 0.4 : 0.14;
    context.fillRect(left, top, size, size);
    context.globalAlpha = 0.65;
    if (size >= 8) context.strokeRect(left + 1.5 * line, top + 1.5 * line, size - 3 * line, size - 3 * line);
  });
  context.globalAlpha = 1;
  joinsOf(piece.cells).forEach((sides, i) => {
    const cell = piece.cells[i];
    const brush = skin.brush(cell, rules.look, size);
    brush(context, layout.left(cell.x, cell.y), layout.top(cell.x, cell.y), sidesOnScreen(rules.fallsTowards, sides));
  });
}

function drawLayers(surface: Surface, view: View, only?: Uint8Array): void {
  surface.context.drawImage(surface.well, 0, 0);
  drawStack(surface, view, only);
  drawMarks(surface, view);
  drawPieceInPlay(surface, view);
}

function redrawRows(surface: Surface, view: View, rows: Uint8Array): void {
  const { context, layout } = surface;
  context.save();
  context.beginPath();
  for (let y = rows.indexOf(1); y >= 0; y = rows.indexOf(1, y)) {
    const first = y;
    while (rows[y] === 1) y++;
    context.rect(...layout.rectOf(0, first, layout.shape.width, y - first));
  }
  context.clip();
  drawLayers(surface, view, rows);
  context.restore();
}

/** A canvas that shows one view after another, and draws only the rows that differ. */
export class BoardPicture {
  private last: { surface: Surface; view: View } | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly skin: Skin,
    private readonly room: Room,
  ) {
    // A phone may drop a canvas's pixels to save memory.
    canvas.oncontextrestored = () => {
      const { last } = this;
      this.last = undefined;
      skin.forget();
      if (last) this.show(last.view, last.surface.layout.rows);
    };
  }

  show(view: View, rows: number): Layout {
    const { last } = this;
    if (last?.surface.layout.fits(view.rules, rows)) {
      const changed = changedRows(last.view, view, rows);
      if (!changed) drawLayers(last.surface, view);
      else if (changed.includes(1)) redrawRows(last.surface, view, changed);
      last.view = view;
      return last.surface.layout;
    }
    const layout = new Layout(view.rules, rows, this.room);
    const context = sizeCanvas(this.canvas, layout.width, layout.height);
    this.last = { surface: { context, layout, skin: this.skin, well: drawWell(layout) }, view };
    drawLayers(this.last.surface, view);
    return layout;
  }
}
