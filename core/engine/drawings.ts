// What a plugin draws, checked.
import { checkSprite } from '../assets.ts';
import type { Check } from '../check.ts';
import * as check from '../check.ts';
import { Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Drawing, Place, Point } from '../plugin-api.ts';

/** In the order of drawing. */
export const PLACES = ['under', 'over', 'left', 'right'] as const satisfies readonly Place[];

/** It never changes: drawing again makes another. */
export interface Layer {
  /** The place in the stack of the plugin that drew it. With the name, it tells one layer from another. */
  plugin: number;
  name: string;
  place: Place;
  drawings: readonly Drawing[];
}

const place = (value: unknown, field: string): number =>
  check.number(value, field, -LIMITS.coordinate, LIMITS.coordinate);
const extent = (value: unknown, field: string): number => check.number(value, field, 0, LIMITS.coordinate);

function numbers(expected: string, ...checks: Check<number>[]): Check<number[]> {
  return (value, field) =>
    Array.isArray(value) && value.length === checks.length
      ? checks.map((each, n) => each(value[n], `${field}[${n}]`))
      : check.refuse(field, expected, value);
}

const pair = numbers('a point [x, y]', place, place);

export function checkSpot(value: unknown, field: string): Point {
  const [x, y] = pair(value, field);
  return [x, y];
}

const points: Check<unknown> = (value, field) => check.list(value, field, LIMITS.drawnPoints, pair);

const STYLE: Record<string, Check<unknown>> = {
  fill: check.color,
  stroke: check.color,
  strokeWidth: (value, field) => check.number(value, field, 0, LIMITS.maxRows),
  opacity: (value, field) => check.number(value, field, 0, 1),
  id: check.text,
  glide: (value, field) => check.number(value, field, 0, LIMITS.replayFrames),
};

function shape(needed: Record<string, Check<unknown>>, optional: Record<string, Check<unknown>> = {}) {
  const fields = new Map(Object.entries({ ...needed, ...optional, ...STYLE }));
  return { needed: Object.keys(needed), fields };
}

const SHAPES = {
  rect: shape({ rect: numbers('[x, y, width, height]', place, place, place, place) }),
  circle: shape({ circle: numbers('[x, y, radius]', place, place, extent) }),
  line: shape({ line: points }),
  polygon: shape({ polygon: points }),
  text: shape(
    { text: check.text, at: pair },
    {
      size: (value, field) => check.number(value, field, 0, LIMITS.maxRows),
      align: (value, field) => check.oneOf(value, field, ['left', 'center', 'right']),
    },
  ),
  sprite: shape({ sprite: checkSprite, at: pair, size: numbers('[width, height]', place, place) }),
};
const SHAPE_NAMES = Object.keys(SHAPES) as (keyof typeof SHAPES)[];

function refuseField(name: string, field: string, kind: keyof typeof SHAPES): never {
  if (Object.hasOwn(SHAPES, name))
    throw new Refusal('wrong-value', { field }, `${field} is both a ${kind} and a ${name}. Make two drawings.`, [name]);
  const choices = [...SHAPES[kind].fields.keys()];
  if (!/^colou?r$/.test(name)) check.known(name, `field of a ${kind}`, choices);
  const advice = `a drawing has no "${name}". Give it a "fill", a "stroke" or both.`;
  throw new Refusal('unknown-name', { kind: `field of a ${kind}`, name, choices }, advice, [name]);
}

export function checkDrawing(value: unknown, field: string): Drawing {
  const given = check.record(value, field);
  const kind = SHAPE_NAMES.find((name) => given[name] !== undefined);
  if (!kind) throw new Refusal('wrong-value', { field }, `${field} needs one of ${SHAPE_NAMES.join(', ')}.`);
  const { needed, fields } = SHAPES[kind];
  const drawing: Record<string, unknown> = {};
  for (const name of Object.keys(given)) {
    const checkField = fields.get(name) ?? refuseField(name, field, kind);
    drawing[name] = checkField(given[name], `${field}.${name}`);
  }
  for (const name of needed) drawing[name] ??= fields.get(name)?.(undefined, `${field}.${name}`);
  return drawing as Drawing;
}

function pointsIn(drawing: Drawing): number {
  if ('line' in drawing) return drawing.line.length;
  return 'polygon' in drawing ? drawing.polygon.length : 0;
}

function checkTotals(layers: readonly Layer[]): void {
  let [drawings, points] = [0, 0];
  for (const layer of layers) {
    drawings += layer.drawings.length;
    for (const drawing of layer.drawings) points += pointsIn(drawing);
  }
  const totals = [
    ['drawings', drawings, LIMITS.drawings],
    ['points in lines and polygons', points, LIMITS.drawnPoints],
  ] as const;
  for (const [what, count, limit] of totals)
    if (count > limit)
      throw new Refusal('over-limit', { what, limit }, `a game has at most ${limit} ${what}, and this makes ${count}.`);
}

/** `layers` with one replaced, in the order of drawing: by place, then by plugin, then as they first came. */
export function withLayer(layers: readonly Layer[], layer: Layer): readonly Layer[] {
  const index = layers.findIndex(({ plugin, name }) => plugin === layer.plugin && name === layer.name);
  const all = (index < 0 ? [...layers, layer] : layers.with(index, layer)).filter((each) => each.drawings.length > 0);
  checkTotals(all);
  return all.sort((a, b) => PLACES.indexOf(a.place) - PLACES.indexOf(b.place) || a.plugin - b.plugin);
}
