// Numbers that tell positions apart, as far as a player can see. Two that differ share one only by rare chance.
import { FRAMES, type State } from '../engine/state.ts';
import { streamSeed } from '../random.ts';

export function scramble(value: number): number {
  const bits = Math.imul(value ^ (value >>> 15) ^ 0x2c1b3c6d, 0x21f0aaad);
  return Math.imul(bits ^ (bits >>> 14), 0x735a2d97) >>> 0;
}

const keyOfJson = (value: unknown): number => streamSeed(0, JSON.stringify(value));

const partKeys = new WeakMap<object, number>();

/** For what is replaced and never changed, such as a layer or a cell's paint. Each is read once. */
export function keyOfPart(part: object | null | undefined): number {
  if (!part) return 0;
  const key = partKeys.get(part) ?? keyOfJson(part);
  partKeys.set(part, key);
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
  return [...display.layers.values(), ...display.drawn].reduce((sum, layer) => sum + keyOfPart(layer), 0);
}
