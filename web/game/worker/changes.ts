// What one plugin changed in an event or wrote in the game, in words.

import { isRecord } from '../../../core/check.ts';
import type { Write } from '../../../core/engine/effects.ts';
import type { Json } from '../../../core/plugin-api.ts';

export interface Change {
  /** Such as piece.x. */
  field: string;
  before: string;
  after: string;
}

/** What the guest sends in place of a value that JSON lacks, such as NaN or a function. */
const STAND_IN = /\{"\\u0000": "([\w -]+)"\}/g;
const LONGEST = 400;
const MOST_CHANGES = 20;
const MOST_ITEMS = 4;

export function printValue(value: unknown): string {
  const json = JSON.stringify(value, null, 1)?.replace(/(,?)\n */g, (_, comma) => comma && ', ') ?? 'nothing';
  const text = json.replace(STAND_IN, '$1');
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

function printList(items: readonly unknown[]): string {
  const rest = items.length > MOST_ITEMS + 1 ? items.length - MOST_ITEMS : 0;
  const shown = items.slice(0, items.length - rest).map(printArgument);
  return [...shown, ...(rest > 0 ? [`and ${rest} more`] : [])].join(', ');
}

/** A layer may have 2,000 drawings, and be drawn in every frame. */
function printArgument(value: unknown): string {
  return Array.isArray(value) ? `[${printList(value)}]` : printValue(value);
}

export function printWrite(write: Write): string {
  switch (write.kind) {
    case 'call':
      return `${write.name}(${printList(write.args)})`;
    case 'set':
      return `${write.name} = ${printArgument(write.value)}${write.before === undefined ? '' : ` (was ${write.before})`}`;
    case 'cells':
      return `game.board.set at ${printList(write.at)}: ${printValue(write.cell)}`;
    case 'more':
      return 'and more';
  }
}

export function changesOf(before: Json, after: Json): Change[] {
  const changes = compare(before, after, []);
  const more = changes.splice(MOST_CHANGES).length;
  return more === 0 ? changes : [...changes, { field: `and ${more} more`, before: '', after: '' }];
}
