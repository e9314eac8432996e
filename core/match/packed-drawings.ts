// Drawings in few bytes. Those of a layer mostly share a few forms, and mostly stay as they were.
import { assetOf, hashOfAsset, imageOf } from '../assets.ts';
import type { Drawing, Sprite } from '../plugin-api.ts';

export interface PackedDrawings {
  /** Drawings with an empty list in place of their `rect`, `circle`, `line`, `polygon` or `at`. */
  forms: object[];
  /**
   * Each is a form's index and then the numbers of that list, in hundredths of a cell.
   * Or it is [-count, first], for that many drawings of the layer before.
   */
  items: number[][];
}

/** One drawing, as text that can be compared. */
export interface Packed {
  form: string;
  numbers: number[];
  key: string;
}

const GEOMETRY = ['rect', 'circle', 'line', 'polygon', 'at'] as const;
const STEPS_IN_CELL = 100;

const geometryOf = (drawing: object): string => GEOMETRY.find((name) => name in drawing) ?? 'at';

/** A page needs only an image's hash, and a path may be long. */
export function withoutPath(sprite: Sprite): Sprite {
  const image = assetOf(hashOfAsset(imageOf(sprite)), '');
  return typeof sprite === 'string' ? image : { ...sprite, image };
}

export function packDrawing(drawing: Drawing): Packed {
  const name = geometryOf(drawing);
  const list: (number | number[])[] = drawing[name as never];
  const numbers = list.flat().map((number) => Math.round(number * STEPS_IN_CELL));
  const sprite = 'sprite' in drawing ? withoutPath(drawing.sprite) : undefined;
  const form = JSON.stringify({ ...drawing, [name]: [], sprite });
  return { form, numbers, key: `${numbers}${form}` };
}

export function packDrawings(drawings: readonly Packed[], before: readonly Packed[] = []): PackedDrawings {
  const places = new Map(before.map(({ key }, index) => [key, index]));
  const forms = new Map<string, number>();
  const items: number[][] = [];
  for (const { form, numbers, key } of drawings) {
    const run = items.at(-1);
    const place = places.get(key);
    if (run && run[0] < 0 && before[run[1] - run[0]]?.key === key) run[0]--;
    else if (place !== undefined) items.push([-1, place]);
    else {
      if (!forms.has(form)) forms.set(form, forms.size);
      items.push([forms.get(form) ?? 0, ...numbers]);
    }
  }
  return { forms: [...forms.keys()].map((form) => JSON.parse(form)), items };
}

export function unpackDrawings({ forms, items }: PackedDrawings, before: readonly Drawing[] = []): Drawing[] {
  return items.flatMap(([index, ...steps]) => {
    if (index < 0) return before.slice(steps[0], steps[0] - index);
    const name = geometryOf(forms[index]);
    const numbers = steps.map((step) => step / STEPS_IN_CELL);
    const isPath = name === 'line' || name === 'polygon';
    const list = isPath ? Array.from({ length: steps.length / 2 }, (_, n) => numbers.slice(2 * n, 2 * n + 2)) : numbers;
    return { ...forms[index], [name]: list } as object as Drawing;
  });
}
