// Turns untrusted values into typed ones. Every refusal names the field.
import { Refusal, type Values } from './errors.ts';
import { LIMITS } from './limits.ts';
import type { Json } from './plugin-api.ts';
import { suggest } from './suggest.ts';

/** JSON has no NaN or function, so the sandbox sends `{ [UNSENDABLE]: 'NaN' }` in their place. */
export const UNSENDABLE = '\u0000';

/** Gives `value` as a `T`, or refuses it by the name of its `field`. */
export type Check<T> = (value: unknown, field: string) => T;

export function describeValue(value: unknown): string {
  if (typeof value === 'string') {
    return value.length > 40 ? `a text of ${value.length} characters` : JSON.stringify(value);
  }
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return 'a BigInt';
  if (typeof value !== 'object' || value === null) return String(value);
  const standIn = (value as Record<string, unknown>)[UNSENDABLE];
  return typeof standIn === 'string' ? standIn.slice(0, 20) : 'an object';
}

function isShort(value: unknown): value is string | number | boolean | null {
  if (typeof value === 'string') return value.length <= 40;
  return value === null || typeof value === 'boolean' || Number.isFinite(value);
}

/** `allowed` says to a program what `expected` says to a person. */
export function refuse(field: string, expected: string, value: unknown, allowed?: Values): never {
  const given = describeValue(value);
  const values = { field, ...(isShort(value) ? { value } : { given }), ...allowed };
  throw new Refusal(
    'wrong-value',
    values,
    `${field} must be ${expected}, not ${given}.`,
    field.match(/[A-Za-z]\w*/g) ?? [],
  );
}

export function number(value: unknown, field: string, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  return refuse(field, `a number from ${min} to ${max}`, value, { min, max });
}

export function whole(value: unknown, field: string, min: number, max: number): number {
  // Adding 0 turns -0 into 0.
  if (typeof value === 'number' && value >= min && value <= max && value % 1 === 0) return value + 0;
  return refuse(field, `a whole number from ${min} to ${max}`, value, { min, max, whole: true });
}

export function coordinate(value: unknown, field: string): number {
  return whole(value, field, -LIMITS.coordinate, LIMITS.coordinate);
}

export function boolean(value: unknown, field: string): boolean {
  return typeof value === 'boolean' ? value : refuse(field, 'true or false', value);
}

export function text(value: unknown, field: string, max: number = LIMITS.shortText): string {
  if (typeof value === 'string' && value.length <= max) return value;
  return refuse(field, `a text of at most ${max} characters`, value, { max });
}

export function matching(value: unknown, field: string, pattern: RegExp, expected: string): string {
  return typeof value === 'string' && pattern.test(value) ? value : refuse(field, expected, value);
}

export function color(value: unknown, field: string): string {
  return matching(value, field, /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i, 'a hex colour such as "#e8543f"');
}

export function glyph(value: unknown, field: string): string {
  return matching(value, field, /^\P{Cc}[\ufe0e\ufe0f]?$/u, 'one character');
}

export function oneOf<const T extends Json>(value: unknown, field: string, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  return refuse(field, `one of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}`, value, { choices });
}

export function list<T>(value: unknown, field: string, max: number, item: (value: unknown, field: string) => T): T[] {
  if (!Array.isArray(value) || value.length > max) return refuse(field, `a list of at most ${max}`, value, { max });
  return Array.from(value, (each, index) => item(each, `${field}[${index}]`));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(UNSENDABLE in value);
}

export function record(value: unknown, field: string): Record<string, unknown> {
  return isRecord(value) ? value : refuse(field, 'an object', value);
}

/** `record`, with no field but `names`. */
export function fields(value: unknown, field: string, names: readonly string[]): Record<string, unknown> {
  const given = record(value, field);
  for (const name of Object.keys(given)) known(name, `field of ${field}`, names);
  return given;
}

/** Checks each value of an object whose keys are names that its author chose. */
export function named<T>(
  value: unknown,
  field: string,
  max: number,
  item: (value: unknown, field: string) => T,
): Record<string, T> {
  const entries = Object.entries(record(value, field));
  if (entries.length > max)
    throw new Refusal(
      'over-limit',
      { what: field, limit: max },
      `${field} has ${entries.length} entries; the limit is ${max}.`,
      [field],
    );
  return Object.fromEntries(
    entries.map(([key, each]) => [
      matching(key, `a name in ${field}`, /^[A-Za-z][\w-]{0,63}$/, 'letters, digits, - and _, starting with a letter'),
      item(each, `${field}.${key}`),
    ]),
  );
}

/** Refuses a word that is not among `known`. `kind` is what the words are, such as "rule". */
export function known(word: string, kind: string, words: readonly string[]): void {
  if (words.includes(word)) return;
  throw new Refusal(
    'unknown-name',
    { kind, name: word.slice(0, LIMITS.shortText), choices: words },
    `there is no ${kind} named ${describeValue(word)}.${suggest(word, words)}`,
    [word],
  );
}

export function optional<T>(value: unknown, field: string, check: (value: unknown, field: string) => T): T | undefined {
  return value === undefined ? undefined : check(value, field);
}
