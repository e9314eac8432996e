// The drawings of one place. Layers that stand still are kept as bitmaps, and only those that change are drawn.
import type { Layer } from '../../../core/engine/drawings.ts';
import type { View } from '../../../core/engine/view.ts';
import type { Place } from '../../../core/plugin-api.ts';
import type { Extent } from '../layout.ts';
import { MOST_COATS } from './cost.ts';
import { type Figure, figuresOf, progressOf } from './figures.ts';
import { GlideClock } from './glide-clock.ts';
import { type Context, Pen } from './pen.ts';

interface Shown {
  layer: Layer;
  figures: Figure[];
  /** Those that have yet to arrive. */
  gliding: Figure[];
}

/** Layers that share a bitmap. While any of them glides there is none. */
interface Sheet {
  layers: Shown[];
  bitmap?: ImageBitmap;
  spent: number;
  hasSprites?: boolean;
}

/** Each takes the memory of the whole place. */
const MOST_SHEETS = 4;
/** After drawing for longer than this, a place rests for twice as long as it took. */
const SLOW_MS = 60;

const keyOf = ({ plugin, name }: Layer): string => `${plugin} ${name}`;

export class PlacePicture {
  private readonly clock = new GlideClock();
  private source: View['layers'] | undefined;
  private layers: Shown[] = [];
  private sheets: Sheet[] = [];
  private layout: Extent | undefined;
  private arrivals = 0;
  private restsUntil = 0;
  private isBehind = false;

  constructor(
    private readonly place: Place,
    private readonly showsSprites: boolean,
  ) {}

  /** It will change even if the view does not. */
  get isMoving(): boolean {
    return this.isBehind || this.layers.some(({ gliding }) => gliding.length > 0);
  }

  /** True if the picture differs from the last. `arrivals` rises as images load. */
  update(view: View, layout: Extent, now: number, hasMotion: boolean, arrivals: number): boolean {
    const mayGlide = this.clock.follow(view, now) && hasMotion;
    this.isBehind = layout === this.layout && now < this.restsUntil;
    if (this.isBehind) return false;
    const wasMoving = this.isMoving;
    const isOther = view.layers !== this.source && this.take(view.layers, mayGlide);
    for (const shown of this.layers) {
      if (shown.gliding.length === 0) continue;
      if (!mayGlide) for (const figure of shown.gliding) figure.began = undefined;
      shown.gliding = shown.gliding.filter((figure) => progressOf(figure, this.clock.moment) < 1);
    }
    const stale = this.sheets.filter(
      ({ hasSprites }) => layout !== this.layout || (hasSprites && arrivals !== this.arrivals),
    );
    for (const sheet of stale) this.discard(sheet);
    if (layout !== this.layout) for (const { figures } of this.layers) for (const figure of figures) figure.coats = -1;
    this.layout = layout;
    this.arrivals = arrivals;
    return wasMoving || isOther || stale.length > 0;
  }

  draw(context: CanvasRenderingContext2D): void {
    const { layout } = this;
    if (!layout) return;
    const began = performance.now();
    let budget = MOST_COATS;
    for (const sheet of this.sheets) {
      const drawOn = (target: Context): void => {
        const pen = new Pen(target, layout, this.showsSprites, budget);
        pen.draw(sheet.layers, this.clock.moment);
        Object.assign(sheet, { spent: pen.spent, hasSprites: pen.hasSprites });
      };
      if (sheet.layers.some(({ gliding }) => gliding.length > 0)) drawOn(context);
      else {
        if (!sheet.bitmap) {
          const canvas = new OffscreenCanvas(Math.ceil(layout.width), layout.height);
          drawOn(canvas.getContext('2d') as Context);
          sheet.bitmap = canvas.transferToImageBitmap();
        }
        context.drawImage(sheet.bitmap, 0, 0);
      }
      budget -= sheet.spent;
    }
    const took = performance.now() - began;
    if (took > SLOW_MS) this.restsUntil = began + 3 * took;
  }

  private discard(sheet: Sheet): void {
    sheet.bitmap?.close();
    sheet.bitmap = undefined;
  }

  /** False if this place's layers are as they were. */
  private take(source: View['layers'], mayGlide: boolean): boolean {
    this.source = source;
    const layers = source.filter(({ place }) => place === this.place);
    if (layers.length === this.layers.length && layers.every((layer, n) => layer === this.layers[n].layer))
      return false;
    const before = new Map(this.layers.map((shown) => [keyOf(shown.layer), shown]));
    this.layers = layers.map((layer) => {
      const old = before.get(keyOf(layer));
      if (old?.layer === layer) return old;
      const figures = figuresOf(layer.drawings, old && mayGlide ? old.figures : [], this.clock.moment);
      return { layer, figures, gliding: figures.filter(({ began }) => began) };
    });
    const each = Math.ceil(layers.length / MOST_SHEETS);
    const old = this.sheets;
    this.sheets = [];
    for (let first = 0; first < layers.length; first += each) {
      const shown = this.layers.slice(first, first + each);
      const same = old.find(
        ({ layers }) => layers.length === shown.length && layers.every((one, n) => one === shown[n]),
      );
      this.sheets.push(same ?? { layers: shown, spent: 0 });
    }
    for (const sheet of old) if (!this.sheets.includes(sheet)) this.discard(sheet);
    return true;
  }
}
