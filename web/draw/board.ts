// Draws a View on a canvas, at any size. It knows nothing of where the view came from.
import type { View } from '../../core/engine/view.ts';
import { hasMotion } from '../settings/store.ts';
import { changedRows, type Fall, fallOf } from './changes.ts';
import { joinsInStack } from './joins.ts';
import { Layout, type Room } from './layout.ts';
import { artArrivals, lazyArt, type PlacePicture } from './lazy-art.ts';
import { opacityAt, presenceOf } from './opacity.ts';
import { type Brush, drawGlyph, inkOn, type Painter } from './painter.ts';
import { drawCells, sizeCanvas } from './piece.tsx';
import { sidesOnScreen } from './turn.ts';
import { drawWell } from './well.ts';

interface Surface {
  context: CanvasRenderingContext2D;
  layout: Layout;
  painter: Painter;
  /** The board with nothing on it. */
  well: ImageBitmap;
  /** Under and over the cells, once there have been any. */
  drawings: PlacePicture[];
}

const LIGHT_INK = inkOn('#000');

function drawStack({ context, layout, painter }: Surface, view: View, only?: Uint8Array): void {
  const { cells, styles, rules } = view;
  const { width } = rules;
  const brushes: Brush[] = [];
  let alpha = 1;
  for (let y = Math.min(cells.length / width, layout.rows) - 1; y >= 0; y--) {
    if (only?.[y] === 0) continue;
    for (let x = 0, index = y * width; x < width; x++, index++) {
      const style = cells[index];
      const opacity = style && opacityAt(view, index, rules.fadeAfter);
      if (opacity === 0) continue;
      if (opacity !== alpha) context.globalAlpha = alpha = opacity;
      const joins = sidesOnScreen(rules.fallsTowards, joinsInStack(view, x, y));
      brushes[style] ??= painter.brush(styles[style], rules.look, layout.size);
      brushes[style](context, layout.left(x, y), layout.top(x, y), joins);
    }
  }
  context.globalAlpha = 1;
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

function drawPieceInPlay({ context, layout, painter }: Surface, { piece, ghost, rules }: View): void {
  if (!piece) return;
  const { size } = layout;
  const line = Math.max(1, Math.round(size / 16));
  context.lineWidth = line;
  ghost.forEach(([x, y], i) => {
    const [left, top] = [layout.left(x, y), layout.top(x, y)];
    const { color } = piece.cells[i];
    const presence = presenceOf(piece.cells[i]);
    if (color !== piece.cells[i - 1]?.color)
      context.fillStyle = context.strokeStyle = inkOn(color) === LIGHT_INK ? '#b9a999' : color;
    context.globalAlpha = presence * (size < 8 ? 0.4 : 0.14);
    context.fillRect(left, top, size, size);
    context.globalAlpha = presence * 0.65;
    if (size >= 8) context.strokeRect(left + 1.5 * line, top + 1.5 * line, size - 3 * line, size - 3 * line);
  });
  const { cells } = piece;
  drawCells(context, { piece, rules, painter }, size, (i) => [
    layout.left(cells[i].x, cells[i].y),
    layout.top(cells[i].x, cells[i].y),
  ]);
}

function drawLayers(surface: Surface, view: View, only?: Uint8Array): void {
  const { context, well, drawings } = surface;
  context.drawImage(well, 0, 0);
  drawings[0]?.draw(context);
  drawStack(surface, view, only);
  drawMarks(surface, view);
  drawPieceInPlay(surface, view);
  drawings[1]?.draw(context);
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

function copyRows({ context, layout }: Surface, { first, count, by }: Fall, changed: Uint8Array): void {
  const [from, to] = [first + by, first].map((y) => layout.rectOf(0, y, layout.shape.width, count));
  context.drawImage(context.canvas, ...from, ...to);
  changed.fill(0, first, first + count);
}

/** A canvas that shows one view after another, and draws only the rows that differ. */
export class BoardPicture {
  private last: { surface: Surface; view: View; arrivals: number } | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly painter: Painter,
    private readonly room: Room,
  ) {
    // A phone may drop a canvas's pixels to save memory.
    canvas.oncontextrestored = () => {
      const { last } = this;
      this.last = undefined;
      painter.forget();
      if (last) this.show(last.view, last.surface.layout.rows);
    };
  }

  /** To show the same view again would change the picture. */
  get isStale(): boolean {
    const { last } = this;
    return last?.arrivals !== artArrivals() || last.surface.drawings.some(({ isMoving }) => isMoving);
  }

  show(view: View, rows: number, now = performance.now()): Layout {
    const { last, painter } = this;
    const { skin, modPictures = true } = painter.settings;
    const arrivals = artArrivals();
    const surface = last?.surface.layout.fits(view.rules, rows) ? last.surface : this.makeSurface(view, rows);
    const { layout, drawings } = surface;
    if (surface === last?.surface && arrivals !== last.arrivals && skin?.backdrop) {
      surface.well.close();
      surface.well = drawWell(layout, skin);
    }
    const art = drawings.length === 0 && view.layers.length > 0 && lazyArt();
    if (art) drawings.push(new art.PlacePicture('under', modPictures), new art.PlacePicture('over', modPictures));
    const redrawn = drawings.filter((place) => place.update(view, layout, now, hasMotion(), arrivals));
    const isAlike = surface === last?.surface && arrivals === last.arrivals && redrawn.length === 0;
    const changed = isAlike && changedRows(last.view, view, rows);
    // A backdrop and drawings stay where they are when rows fall.
    const fall = changed && !skin?.backdrop && drawings.length === 0 && fallOf(last.view, view, changed);
    if (fall) copyRows(surface, fall, changed);
    if (!changed) drawLayers(surface, view);
    else if (changed.includes(1)) redrawRows(surface, view, changed);
    this.last = { surface, view, arrivals };
    return layout;
  }

  private makeSurface({ rules }: View, rows: number): Surface {
    const { painter, last } = this;
    const layout = new Layout(rules, rows, this.room);
    const context = sizeCanvas(this.canvas, layout.width, layout.height);
    const drawings = last?.surface.drawings ?? [];
    return { context, layout, painter, well: drawWell(layout, painter.settings.skin), drawings };
  }
}
