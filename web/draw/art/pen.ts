// Puts figures on a canvas.
import type { Extent } from '../layout.ts';
import { coatsOf } from './cost.ts';
import { type Figure, type Moment, numbersAt, progressOf } from './figures.ts';
import { images } from './images.ts';
import { setSmoothing } from './sprites.ts';

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
type SpriteDrawing = Extract<Figure['drawing'], { sprite: unknown }>;
type TextDrawing = Extract<Figure['drawing'], { text: string }>;

const MOST_FONT_PIXELS = 1024;

/** For one pass. It sets only what differs from the figure before, as that is most of a small figure's cost. */
export class Pen {
  /** In coats. */
  spent = 0;
  hasSprites = false;
  private fill: string | undefined;
  private stroke: string | undefined;
  private opacity: number | undefined;
  private lineWidth: number | undefined;
  private fontPixels: number | undefined;

  constructor(
    private readonly context: Context,
    private readonly layout: Extent,
    private readonly showsSprites: boolean,
    private readonly budget: number,
  ) {}

  draw(layers: readonly { figures: readonly Figure[] }[], moment: Moment): void {
    const { context, layout } = this;
    context.save();
    context.setTransform(...layout.matrix);
    context.lineJoin = context.lineCap = 'round';
    context.textBaseline = 'alphabetic';
    for (const { figures } of layers) {
      for (const figure of figures) {
        if (figure.coats < 0) figure.coats = coatsOf(figure, layout.shape.width, layout.rows);
        const numbers = numbersAt(figure, progressOf(figure, moment));
        if (numbers[0] === 0 || this.spent + figure.coats > this.budget) continue;
        this.spent += figure.coats;
        if (numbers[0] !== this.opacity) context.globalAlpha = this.opacity = numbers[0];
        if (figure.kind === 'sprite') this.drawSprite(figure.drawing as SpriteDrawing, numbers);
        else this.drawFigure(figure, numbers);
      }
    }
    context.restore();
  }

  private drawFigure(figure: Figure, numbers: readonly number[]): void {
    const { context } = this;
    const { kind, drawing, fill } = figure;
    const stroke = numbers[1] === 0 ? undefined : figure.stroke;
    if (fill && fill !== this.fill) context.fillStyle = this.fill = fill;
    if (stroke && stroke !== this.stroke) context.strokeStyle = this.stroke = stroke;
    if (kind === 'text') this.drawText(drawing as TextDrawing, numbers, fill, stroke);
    else this.drawShape(kind, numbers, fill, stroke);
  }

  private drawShape(kind: Figure['kind'], numbers: readonly number[], fill?: string, stroke?: string): void {
    const { context } = this;
    if (stroke && numbers[1] !== this.lineWidth) context.lineWidth = this.lineWidth = numbers[1];
    if (kind === 'rect') {
      if (fill) context.fillRect(numbers[2], numbers[3], numbers[4], numbers[5]);
      if (stroke) context.strokeRect(numbers[2], numbers[3], numbers[4], numbers[5]);
      return;
    }
    context.beginPath();
    if (kind === 'circle') context.arc(numbers[2], numbers[3], numbers[4], 0, 2 * Math.PI);
    else for (let n = 2; n < numbers.length; n += 2) context.lineTo(numbers[n], numbers[n + 1]);
    if (stroke && kind === 'polygon') context.closePath();
    if (fill) context.fill();
    if (stroke) context.stroke();
  }

  private drawSprite({ sprite }: SpriteDrawing, numbers: readonly number[]): void {
    if (!this.showsSprites) return;
    const { context, layout } = this;
    const [, , x, y, width, height] = numbers;
    const [across, down] = [Math.abs(width) * layout.size, Math.abs(height) * layout.size];
    this.hasSprites = true;
    const cut = images.get(sprite, across, down);
    if (!cut) return;
    setSmoothing(context, cut, across, down);
    context.transform(width, 0, 0, -height, x, y + height);
    context.drawImage(cut.bitmap, 0, 0, 1, 1);
    context.setTransform(...layout.matrix);
  }

  /** The stroke lies behind the letters, which it would otherwise thin. */
  private drawText(
    { text, align = 'left' }: TextDrawing,
    [, strokeWidth, x, y, size]: readonly number[],
    fill?: string,
    stroke?: string,
  ): void {
    const { context, layout } = this;
    const [a, b, c, d, e, f] = layout.matrix;
    const pixels = Math.min(MOST_FONT_PIXELS, Math.round(size * layout.size * 2) / 2);
    if (pixels === 0) return;
    if (pixels !== this.fontPixels) context.font = `700 ${pixels}px system-ui, sans-serif`;
    this.fontPixels = pixels;
    context.textAlign = align;
    context.setTransform(1, 0, 0, 1, a * x + c * y + e, b * x + d * y + f);
    if (stroke) {
      context.lineWidth = this.lineWidth = strokeWidth * layout.size;
      context.strokeText(text, 0, 0);
    }
    if (fill) context.fillText(text, 0, 0);
    context.setTransform(...layout.matrix);
  }
}
