// Which of today's boards take the place of an old one. A board keeps only the first name that was typed for it, and
// names that meant the same then may not now, so the others are worked out from its stack.
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Reason } from '../../../core/api/scores.ts';
import { errorToData, isExpected } from '../../../core/errors.ts';
import { catalogueOfListings, type Listing } from '../../../core/stack/listing.ts';
import { resolveVariant, stackOf } from '../../../core/stack/resolve.ts';
import { parseVariant, printVariant, type VariantPart } from '../../../core/stack/variant.ts';
import type { StoredBoard } from '../../store/boards.ts';
import { boardFor, type Known } from '../library.ts';

const MOST_TRIES = 100;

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

/** The board's name without the parts and options that made no difference to its `listings`, the plugins as they were. */
export async function plainName(board: StoredBoard, listings: Listing[], known: Known): Promise<string> {
  const then = new Map([...known, ...catalogueOfListings(listings)]);
  const hashOf = (parts: VariantPart[]) =>
    stackOf('', resolveVariant(printVariant(parts), then).entries, board.rulesVersion).hash;
  let parts = parseVariant(board.variant);
  let tries = 0;
  const prefer = async (shorter: VariantPart[]): Promise<void> => {
    if (tries++ >= MOST_TRIES) return;
    if (attempt(() => hashOf(shorter)).value === board.hash) parts = shorter;
    await setImmediate();
  };
  await prefer(parts.filter(({ name }) => board.plugins.some(({ id }) => id === name)));
  for (const part of parts.toReversed()) await prefer(parts.filter((other) => other !== part));
  for (const [index, { name, options }] of parts.entries()) {
    for (const key of Object.keys(options).slice(0, MOST_TRIES)) {
      const { [key]: _, ...rest } = parts[index].options;
      await prefer(parts.with(index, { name, options: rest }));
    }
  }
  return printVariant(parts);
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

export function successorsOf(board: StoredBoard, plain: string, known: Known): Successors {
  const tried = [plain, board.variant].map((name) => attempt(() => boardFor(known, name)));
  const [byPlain, byTyped] = tried.map(({ value }) => value);
  // A plugin that the name mentioned and the stack left out must not be able to claim the board's runs.
  const isExact = parseVariant(board.variant).every(({ name }) => board.plugins.some(({ id }) => id === name));
  const named = [byPlain, isExact || !byPlain ? byTyped : undefined].filter((each) => each !== undefined);
  if (named.length === 0) return { boards: [], reason: tried[0].reason };
  const pinned = attempt(() => boardFor(known, withOldOptions(board, named[0]))).value;
  const all = pinned ? [...named, pinned] : named;
  const itself = all.find(({ hash }) => hash === board.hash);
  if (itself) return { boards: [itself] };
  // Where both names lead to one board, it keeps the title that players know.
  if (named[1]?.hash === named[0].hash) all.shift();
  return { boards: all.filter(({ hash }, index) => all.findIndex((other) => other.hash === hash) === index) };
}
