// A drawing as a list of numbers, so that any of them can be part of the way to another's.
import type { Drawing } from '../../../core/plugin-api.ts';

type Kind = 'rect' | 'circle' | 'line' | 'polygon' | 'text' | 'sprite';

export interface Figure {
  kind: Kind;
  drawing: Drawing;
  fill: string | undefined;
  stroke: string | undefined;
  glide: number;
  /** The opacity, the stroke's width, and then the shape's own: a text's end with its size. */
  numbers: number[];
  /** Where it set out from, with as many numbers. */
  from?: number[];
  /** The moment at which it did. */
  began?: Moment;
  /** Where it was last found on its way. */
  shown?: number[];
  /** The most that it costs to draw, once that is known. */
  coats: number;
}

/** In frames: by the screen's clock, which has fractions, and by the game's, which a replay may hurry. */
export interface Moment {
  clock: number;
  frame: number;
}

const WHITE = '#ffffff';
const STROKE_WIDTH = 0.08;
/** Filling a path takes time by the square of its points, so a longer one is thinned. */
const MOST_POINTS = 1000;

function figureOf(drawing: Drawing): Figure {
  const numbers = [drawing.opacity ?? 1, drawing.strokeWidth ?? STROKE_WIDTH];
  const of = (kind: Kind, ...own: number[]): Figure => {
    numbers.push(...own);
    const paint = drawing.fill ?? (drawing.stroke ? undefined : WHITE);
    const fill = kind === 'line' ? undefined : paint;
    const stroke = kind === 'line' ? (drawing.stroke ?? paint) : drawing.stroke;
    const { glide = 0 } = drawing;
    // All have the same fields, which makes the loops over them quicker.
    return {
      kind,
      drawing,
      fill,
      stroke,
      glide,
      numbers,
      from: undefined,
      began: undefined,
      shown: undefined,
      coats: -1,
    };
  };
  if ('rect' in drawing) return of('rect', ...drawing.rect);
  if ('circle' in drawing) return of('circle', ...drawing.circle);
  if ('text' in drawing) return of('text', ...drawing.at, drawing.size ?? 1);
  if ('sprite' in drawing) return of('sprite', ...drawing.at, ...drawing.size);
  const points = 'line' in drawing ? drawing.line : drawing.polygon;
  const count = Math.min(MOST_POINTS, points.length);
  for (let n = 0; n < count; n++) numbers.push(...points[n && Math.round((n * (points.length - 1)) / (count - 1))]);
  return of('line' in drawing ? 'line' : 'polygon');
}

/** From 0 to 1. */
export function progressOf({ glide, began }: Figure, { clock, frame }: Moment): number {
  if (!began) return 1;
  // A view may come a frame early or late, which must not show.
  return Math.min(1, Math.max(clock - began.clock, frame - began.frame - 2) / glide);
}

/** Where it is at that share of its way. The next call may overwrite the answer. */
export function numbersAt(figure: Figure, progress: number): number[] {
  const { from, numbers } = figure;
  if (!from || progress === 1) return numbers;
  figure.shown ??= numbers.slice();
  const { shown } = figure;
  for (let n = 0; n < numbers.length; n++) shown[n] = from[n] + (numbers[n] - from[n]) * progress;
  return shown;
}

function follow(figure: Figure, old: Figure, moment: Moment): void {
  const { numbers } = figure;
  if (old.kind !== figure.kind || old.numbers.length < 4) return;
  // One that is drawn again on its way keeps its pace.
  if (numbers.length === old.numbers.length && numbers.every((number, n) => number === old.numbers[n])) {
    if (progressOf(old, moment) === 1) return;
    figure.from = old.from;
    figure.began = old.began;
    return;
  }
  const shown = numbersAt(old, progressOf(old, moment));
  // Points that a path gains set out from its last.
  figure.from = numbers.map((_, n) => shown[n] ?? shown[shown.length - 2 + (n % 2)]);
  figure.began = moment;
}

/** Those with the id of one in `before` glide from it. */
export function figuresOf(drawings: readonly Drawing[], before: readonly Figure[], moment: Moment): Figure[] {
  let byId: Map<string | undefined, Figure> | undefined;
  return drawings.map((drawing, index) => {
    const figure = figureOf(drawing);
    if (drawing.id === undefined || !drawing.glide) return figure;
    let old: Figure | undefined = before[index];
    if (old?.drawing.id !== drawing.id) {
      byId ??= new Map(before.map((each) => [each.drawing.id, each]));
      old = byId.get(drawing.id);
    }
    if (old) follow(figure, old, moment);
    return figure;
  });
}
