import * as check from '../../check.ts';
import { Refusal } from '../../errors.ts';
import type { Game } from '../../plugin-api.ts';
import { asError, ask, numbers } from './host.ts';
import { beforeWrite, question } from './running.ts';

const MOST = Number.MAX_SAFE_INTEGER;
/** In the engine's order. It changes these itself, so they are read from shared memory each time. */
const ENGINE_STATS = ['score', 'lines', 'pieces', 'frames'];

const values: Record<string, number> = {};
const slots: Record<string, number | undefined> = Object.create(null);
ENGINE_STATS.forEach((name, slot) => {
  slots[name] = slot;
  Object.defineProperty(values, name, { enumerable: true, configurable: true, get: () => numbers[slot] });
});

/** By the name of a stat: hears of each write that a plugin makes. */
export const watchers: Record<string, ((value: number | undefined) => void) | undefined> = Object.create(null);

export function setStat(name: string, value: unknown): void {
  if (question !== undefined) beforeWrite('Setting a stat');
  let slot = slots[name];
  if (slot !== undefined && slot < 4) {
    if (name === 'frames')
      throw asError(
        new Refusal(
          'not-allowed',
          { action: 'set-frames' },
          'stats.frames is counted by the engine and cannot be set.',
        ),
      );
    numbers[slot] = check.whole(value, `stats.${name}`, -MOST, MOST);
  } else if (value === undefined) {
    if (slot !== undefined) numbers[slot] = Number.NaN;
    delete values[name];
  } else {
    if (!(typeof value === 'number' && value >= -MOST && value <= MOST))
      check.number(value, `stats.${name}`, -MOST, MOST);
    if (slot === undefined) {
      slot = ask<number>('statSlot', name);
      slots[name] = slot;
    }
    values[name] = numbers[slot] = (value as number) + 0;
  }
}

function set(_values: unknown, name: string, value: unknown): boolean {
  setStat(name, value);
  watchers[name]?.(value as number | undefined);
  return true;
}

export const stats = new Proxy(values, {
  set,
  deleteProperty: (target, name: string) => set(target, name, undefined),
  defineProperty() {
    throw asError(new Refusal('not-allowed', { action: 'define-stat' }, 'a stat is a plain number: assign to it.'));
  },
  preventExtensions: () => false,
}) as Game['stats'];
