// Which of today's boards take the place of an old one.
import { isDeepStrictEqual } from 'node:util';
import type { Reason } from '../../../core/api/scores.ts';
import { errorToData, isExpected } from '../../../core/errors.ts';
import { parseVariant, printVariant } from '../../../core/stack/variant.ts';
import type { StoredBoard } from '../../store/boards.ts';
import { boardFor, type Known } from '../library/stacks.ts';

export interface Successors {
  /** The likeliest first. The old board itself, alone, if some name still means it. */
  boards: StoredBoard[];
  /** Why there is none. */
  reason?: Reason;
}

function attempt<T>(work: () => T): { value?: T; reason?: Reason } {
  try {
    return { value: work() };
  } catch (error) {
    if (!isExpected(error)) throw error;
    const { code, values, message } = errorToData(error);
    return { reason: { code, values, message } };
  }
}

/** `today`'s name, with each option whose default has changed set back to what it was. */
function withOldOptions(board: StoredBoard, today: StoredBoard): string {
  const parts = parseVariant(today.variant);
  for (const { id, options } of today.plugins) {
    const old = Object.entries(board.plugins.find((plugin) => plugin.id === id)?.options ?? {});
    const changed = old.filter(
      ([key, value]) => Object.hasOwn(options, key) && !isDeepStrictEqual(options[key], value),
    );
    if (changed.length === 0) continue;
    const part = parts.findLast(({ name }) => name === id);
    if (part) Object.assign(part.options, Object.fromEntries(changed));
    else parts.push({ name: id, options: Object.fromEntries(changed) });
  }
  return printVariant(parts);
}

/** `names` meant the board when it was played, and may mean different things today. */
export function successorsOf(board: StoredBoard, names: string[], known: Known): Successors {
  const tried = names.map((name) => attempt(() => boardFor(known, name)));
  const named = tried.flatMap(({ value }) => value ?? []);
  if (named.length === 0) return { boards: [], reason: tried[0].reason };
  const pinned = attempt(() => boardFor(known, withOldOptions(board, named[0]))).value;
  const all = pinned ? [...named, pinned] : named;
  const itself = all.find(({ hash }) => hash === board.hash);
  if (itself) return { boards: [itself] };
  return { boards: all.filter(({ hash }, index) => all.findIndex((other) => other.hash === hash) === index) };
}
