// What one plugin changed in an event, in words.
import { isRecord } from '../../../core/check.ts';
import type { Json } from '../../../core/plugin-api.ts';

export interface Change {
  /** Such as piece.x. */
  field: string;
  before: string;
  after: string;
}

const LONGEST = 400;
const MOST_CHANGES = 20;

export function printValue(value: unknown): string {
  const text = JSON.stringify(value, null, 1)?.replace(/(,?)\n */g, (_, comma) => comma && ', ') ?? 'nothing';
  return text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
}

/** A list of pieces is compared piece by piece; any other list as a whole. */
function partsOf(value: unknown): Map<string, unknown> | undefined {
  if (isRecord(value)) return new Map(Object.entries(value));
  if (!Array.isArray(value) || !value.every((item) => isRecord(item) && typeof item.id === 'string')) return undefined;
  return new Map(value.map((item) => [item.id, item]));
}

function compare(before: unknown, after: unknown, path: string[]): Change[] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const [old, now] = [partsOf(before), partsOf(after)];
  const names = old && now ? [...new Set([...old.keys(), ...now.keys()])] : [];
  const inside = names.flatMap((name) => compare(old?.get(name), now?.get(name), [...path, name]));
  if (inside.length > 0) return inside;
  return [{ field: path.join('.') || 'event', before: printValue(before), after: printValue(after) }];
}

export function changesOf(before: Json, after: Json): Change[] {
  const changes = compare(before, after, []);
  const more = changes.splice(MOST_CHANGES).length;
  return more === 0 ? changes : [...changes, { field: `and ${more} more`, before: '', after: '' }];
}
