// The guest's only ways out: the shared block, and two functions that take and return text.

import { UNSENDABLE } from '../../check.ts';
import { errorFromData } from '../../errors.ts';
import { viewShared } from '../layout.ts';

// Parameters of the function that the build wraps around the guest.
declare const SHARED_BUFFER: ArrayBuffer;
declare const ASK_HOST: (request: string) => string | undefined;
declare const COMPILE: (file: string) => unknown;

const { parse, stringify } = JSON;
export const { freeze, keys } = Object;
const { values } = Object;
export const { isArray } = Array;

const shared = viewShared(SHARED_BUFFER, 0);
// Without prototypes, no method that a plugin has replaced is ever handed one of these.
for (const view of Object.values(shared)) {
  Object.defineProperty(view, 'slice', { value: view.slice });
  Object.setPrototypeOf(view, null);
}
export const { numbers, words, groups, written, styles } = shared;

export const compile = COMPILE;

function standIn(_key: string, value: unknown): unknown {
  if (typeof value === 'number') return value - value === 0 ? value : { [UNSENDABLE]: `${value}` };
  if (typeof value !== 'function' && typeof value !== 'bigint' && typeof value !== 'symbol') return value;
  return { [UNSENDABLE]: `a ${typeof value}` };
}

export function toText(value: unknown): string {
  return stringify(value, standIn);
}

/** A plugin that catches one of these may read its name, which has always been "Error". */
export function asError(refusal: Error): Error {
  refusal.name = 'Error';
  return refusal;
}

/** `request` is the JSON of a name and its arguments. The host's refusal is thrown. */
export function askText<T>(request: string): T {
  const reply = ASK_HOST(request);
  if (reply === undefined) return reply as T;
  if (reply[0] === '!') throw asError(errorFromData(parse(reply.slice(1))));
  return parse(reply);
}

export function ask<T = void>(...request: [name: string, ...args: unknown[]]): T {
  // JSON would turn a missing argument into null, which often means something.
  for (let i = 1; i < request.length; i++) if (request[i] === undefined) request[i] = { [UNSENDABLE]: 'undefined' };
  return askText(toText(request));
}

/** For long lists, where looking at each value takes most of the time. That is done only to word a refusal. */
export function askInBulk(...request: [name: string, ...args: unknown[]]): void {
  try {
    askText(stringify(request));
  } catch {
    ask(...request);
  }
}

export function deepFreeze<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  const parts: unknown[] = isArray(value) ? value : values(value);
  for (let i = 0, n = parts.length; i < n; i++) if (typeof parts[i] === 'object') deepFreeze(parts[i]);
  return freeze(value);
}
