// A view crosses from the worker as the parts that have changed. On the page the others stay the same objects,
// so that a screen can tell at a glance what to leave alone.
import type { Layer } from '../../core/engine/drawings.ts';
import type { PieceView, View } from '../../core/engine/view.ts';

/** A number in `layers` or `queue` stands for that item of the view before. */
type Delta = Partial<Omit<View, 'layers' | 'queue'>> & {
  layers?: readonly (Layer | number)[];
  queue?: readonly (PieceView | number)[];
};

/** For plain data and typed arrays. The order of keys counts, as it is the order on the screen. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (ArrayBuffer.isView(a) || Array.isArray(a)) {
    const [list, other] = [a as unknown[], b as unknown[]];
    if (list.length !== other.length) return false;
    for (let i = 0; i < list.length; i++) if (list[i] !== other[i] && !isSame(list[i], other[i])) return false;
    return true;
  }
  const [keys, others] = [Object.keys(a), Object.keys(b)];
  return (
    keys.length === others.length &&
    keys.every((key, i) => key === others[i] && isSame(a[key as never], b[key as never]))
  );
}

export function hasView(value: unknown): value is { view: View } {
  return typeof value === 'object' && value !== null && 'view' in value;
}

export function deltaOf(before: View | undefined, view: View): Delta {
  const delta: Record<string, unknown> = {};
  for (const name of Object.keys(view) as (keyof View)[])
    if (!isSame(before?.[name], view[name])) delta[name] = view[name];
  if (before && delta.queue)
    delta.queue = view.queue.map((piece) => (before.queue.includes(piece) ? before.queue.indexOf(piece) : piece));
  if (before && delta.layers) {
    const places = new Map(before.layers.map(({ plugin, name }, index) => [`${plugin} ${name}`, index]));
    delta.layers = view.layers.map((layer) => {
      const index = places.get(`${layer.plugin} ${layer.name}`) ?? -1;
      return isSame(before.layers[index], layer) ? index : layer;
    });
  }
  return delta;
}

export function applyDelta(before: View | undefined, delta: Delta): View {
  const layers = delta.layers?.map((layer) => (typeof layer === 'number' ? before?.layers[layer] : layer));
  const queue = delta.queue?.map((piece) => (typeof piece === 'number' ? before?.queue[piece] : piece));
  return { ...before, ...delta, layers: layers ?? before?.layers ?? [], queue: queue ?? before?.queue } as View;
}
