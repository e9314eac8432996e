// Numbers that tell positions apart, as far as a player can see. Two that differ share one only by rare chance.
import { FRAMES, type State } from '../engine/state.ts';
import { streamSeed } from '../random.ts';

export function scramble(value: number): number {
  const bits = Math.imul(value ^ (value >>> 15) ^ 0x2c1b3c6d, 0x21f0aaad);
  return Math.imul(bits ^ (bits >>> 14), 0x735a2d97) >>> 0;
}

const keyOfJson = (value: unknown): number => streamSeed(0, JSON.stringify(value));

/** A layer is replaced and never changed, so each is read once. */
const layerKeys = new WeakMap<object, number>();

function keyOfLayer(layer: object): number {
  const key = layerKeys.get(layer) ?? keyOfJson(layer);
  layerKeys.set(layer, key);
  return key;
}

/** Of the board, the pieces, the stats, the fields and the menu. The time is left out. */
export function positionKey({ board, counters, statNames, piece, held, menu, result, display }: State): number {
  const { styles } = board;
  let key = (piece ? piece.kind.index + 1 : 0) * 4096 + (held ? held.kind.index + 1 : 0);
  for (let i = 0; i < styles.length; i++) if (styles[i] !== 0) key += scramble(i * 0x10000 + styles[i]);
  for (let i = 0; i < statNames.length; i++) if (i !== FRAMES) key += scramble(counters[i] * 1024 + i);
  return menu || result || display.fields.size > 0 ? key + keyOfJson([menu, result, ...display.fields]) : key;
}

/** Of the marks and drawings, in any order. A cursor shows only here. */
export function pictureKey({ display }: State): number {
  return [...display.layers.values(), ...display.drawn].reduce((sum, layer) => sum + keyOfLayer(layer), 0);
}
