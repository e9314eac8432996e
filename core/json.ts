import * as check from './check.ts';
import { Refusal } from './errors.ts';
import type { Json } from './plugin-api.ts';

const DEEPEST = 100;

/** `JSON.stringify` recurses, so a value that is kept as it came must not be deep enough to overflow the stack. */
export function checkDepth(value: unknown, field: string, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth === DEEPEST)
    throw new Refusal(
      'too-deep',
      { field, limit: DEEPEST },
      `${field} is nested too deeply; the limit is ${DEEPEST} levels.`,
    );
  for (const part of Object.values(value)) checkDepth(part, field, depth + 1);
}

/** Returns a copy. `what` names the limit for programs. */
export function checkJson(value: unknown, field: string, what: string, limit: number): Json {
  checkDepth(value, field);
  const text = JSON.stringify(value, (_key, part) => {
    const isJson =
      typeof part === 'object'
        ? part === null || !(check.UNSENDABLE in part)
        : typeof part === 'string' || typeof part === 'boolean' || part === undefined || Number.isFinite(part);
    return isJson ? part : check.refuse(`every part of ${field}`, 'JSON', part);
  });
  if (text === undefined) check.refuse(field, 'JSON', value);
  const bytes = new TextEncoder().encode(text).length;
  if (bytes <= limit) return JSON.parse(text);
  const most = limit < 1024 ? `${limit} bytes` : `${limit / 1024} KB`;
  throw new Refusal(
    'over-limit',
    { what, limit },
    `${field.replace(/^a /, 'the ')} is ${bytes} bytes; the limit is ${most}.`,
  );
}

/** A replacer for `JSON.stringify`, under which equal values give equal text. */
export function sortKeys(_key: string, value: unknown): unknown {
  return check.isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** For plain data. A field that is undefined must be present in both or in neither. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!isSameJson(a[index], b[index])) return false;
    return true;
  }
  const keys = Object.keys(a) as (keyof typeof a)[];
  return keys.length === Object.keys(b).length && keys.every((key) => isSameJson(a[key], b[key]));
}
