import { LONGEST_EARLY } from '../../core/engine/handling.ts';
import { SUBFRAMES } from '../../core/engine/state.ts';
import type { Input } from '../../core/timeline/log.ts';
import { FRAME_MS } from './clock.ts';

/** An action whose key is down, and the moment at which it went down. */
export interface HeldKey {
  action: string;
  since: number;
}

type Press = Extract<Input, { kind: 'key' }>;

/** As at any spawn, the swap comes first, so that the turn is the new piece's. */
const FIRST = ['rotate180', 'rotateCcw', 'rotateCw', 'hold'];

/** Asks the devices, as a game begins or goes on, for the keys that are already down. */
export class EarlyKeys {
  readonly devices = new Set<() => HeldKey[]>();
  /** The actions of presses that are on their way to the game, in order. These are not early. */
  readonly coming: string[] = [];

  /** Each with its moment. The game passes over any that it knows to be down. */
  pressesAt(start: number): [Press, number][] {
    return [...this.devices]
      .flatMap((held) => held())
      .sort((a, b) => FIRST.indexOf(b.action) - FIRST.indexOf(a.action) || a.since - b.since)
      .flatMap(({ action, since }): [Press, number][] => {
        const press = { kind: 'key', action, down: true } as const;
        if (action.startsWith('#') || this.coming.includes(action)) return [];
        // A countdown's end is noticed up to a frame late, and in practice a press is what starts the game.
        if (since >= start) return [[press, since]];
        const early = Math.min(Math.ceil(((start - since) / FRAME_MS) * SUBFRAMES), LONGEST_EARLY);
        return action === 'hardDrop' ? [] : [[{ ...press, early }, start]];
      });
  }
}
