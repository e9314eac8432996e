import * as check from '../check.ts';

/**
 * When a key that is down as a piece spawns acts on it: never, only if it was pressed while no piece
 * was in play, or always.
 */
export type HeldKey = 'off' | 'waiting' | 'always';

/** A player's own settings. Times are in frames and count to the nearest sixteenth. */
export interface Handling {
  /** From a sideways press to its first repeat. */
  das: number;
  /** Between repeats; 0 is instant. */
  arr: number;
  /** Repeats pause this long after a turn or a spawn. */
  dasCut: number;
  /** Times gravity. */
  softDropFactor: number | 'instant';
  heldRotation: HeldKey;
  heldHold: HeldKey;
  /** Left out when it is 'always', as a client that does not know of it refuses a log that names it. */
  heldSoftDrop?: HeldKey;
  /** A hard drop is ignored this long after a piece locked by itself. */
  dropGuard: number;
}

export const DEFAULT_HANDLING: Readonly<Handling> = {
  das: 10,
  arr: 2,
  dasCut: 0,
  softDropFactor: 6,
  heldRotation: 'always',
  heldHold: 'always',
  dropGuard: 0,
};

/** The longest that a press may say its key has been down, in sixteenths of a frame. It covers the longest DAS. */
export const LONGEST_EARLY = 960;

const NAMES = [...Object.keys(DEFAULT_HANDLING), 'heldSoftDrop'];

/** Settings that are left out take their defaults. */
export function checkHandling(value: unknown): Handling {
  const given: Record<string, unknown> = { ...DEFAULT_HANDLING, ...check.record(value, 'handling') };
  for (const name of Object.keys(given)) check.known(name, 'handling setting', NAMES);
  const frames = (name: string): number => check.number(given[name], `handling.${name}`, 0, 60);
  const held = (name: string): HeldKey => check.oneOf(given[name], `handling.${name}`, ['off', 'waiting', 'always']);
  const heldSoftDrop = given.heldSoftDrop === undefined ? 'always' : held('heldSoftDrop');
  return {
    das: frames('das'),
    arr: frames('arr'),
    dasCut: frames('dasCut'),
    softDropFactor:
      given.softDropFactor === 'instant'
        ? 'instant'
        : check.number(given.softDropFactor, 'handling.softDropFactor', 1, 100),
    heldRotation: held('heldRotation'),
    heldHold: held('heldHold'),
    dropGuard: frames('dropGuard'),
    ...(heldSoftDrop !== 'always' && { heldSoftDrop }),
  };
}
