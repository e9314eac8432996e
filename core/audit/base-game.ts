// Finds a game in which a plugin can be played.

import type { Kind } from '../engine/pieces.ts';
import { causeOf, isExpected, PluginFault, Refusal } from '../errors.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { LoadedPlugin } from '../stack/manifest.ts';
import { findWords, locate } from '../stack/places.ts';
import { resolveEntries, resolveVariant, type Stack, type StackEntry } from '../stack/resolve.ts';
import { providersFor } from '../stack/services.ts';
import { parseVariant } from '../stack/variant.ts';
import type { Steps } from '../steps.ts';
import { Session } from '../timeline/session.ts';

type Known = ReadonlyMap<string, LoadedPlugin>;

export interface BaseGame {
  stack: Stack;
  /** The pieces that the game underneath has without the plugin. */
  inherited: readonly Kind[];
  note?: string;
}

/** Throws a `Refusal` if the stack cannot be played. */
function piecesOf(sandbox: Sandbox, stack: Stack): readonly Kind[] {
  const session = new Session(sandbox, stack, { seed: 1 });
  session.close();
  return session.state.kinds.all;
}

function attempt<T>(work: () => T): T | Refusal | PluginFault {
  try {
    return work();
  } catch (error) {
    if (isExpected(error)) return error;
    throw error;
  }
}

function entriesOf(variant: string, known: Known): StackEntry[] {
  return resolveEntries(parseVariant(variant), known);
}

/** `id` on `game`, after a plugin for each service that it needs and the game lacks. */
function withProviders(game: string, id: string, known: Known): string {
  const providers = providersFor(
    entriesOf(`${game}+${id}`, known).map(({ plugin }) => plugin.manifest),
    [...known.values()].map(({ manifest }) => manifest),
  );
  return [game, ...providers, id].join('+');
}

function standOn(sandbox: Sandbox, known: Known, variant: string, under: string | null | undefined): BaseGame {
  const stack = resolveVariant(variant, known);
  piecesOf(sandbox, stack);
  const inherited = under ? attempt(() => piecesOf(sandbox, resolveVariant(under, known))) : [];
  return { stack, inherited: inherited instanceof Error ? [] : inherited };
}

/** A stack is refused as a whole, so the line is a guess: the piece that is named, or the call to `refuse`. */
function blame({ source, modules, manifest }: LoadedPlugin, refusal: Refusal, reason = refusal.message): PluginFault {
  const { piece } = refusal.values;
  const declared = ['needs', 'conflicts'].find((field) => field in refusal.values);
  const place =
    findWords(modules, [declared ?? 'refuse(']) ??
    findWords(modules, typeof piece === 'string' ? ['pieces', piece] : ['id']);
  return new PluginFault({ kind: 'error', ...causeOf(refusal), reason, plugin: manifest.id, ...locate(source, place) });
}

/**
 * The plugin alone if it brings a game, and otherwise on `base`. One that turns `base` down
 * may be meant for another game, so it gets the first in the catalogue that it accepts.
 */
export function* findBaseGame(
  sandbox: Sandbox,
  catalogue: Known,
  plugin: LoadedPlugin,
  base?: string,
): Steps<BaseGame> {
  const { id } = plugin.manifest;
  const known = new Map([...catalogue, [id, plugin]]);
  const games = entriesOf(id, known).filter((entry) => entry.plugin.manifest.playable);
  const alone = games.length > 0 || base === undefined;
  const under = alone ? games.find((entry) => entry.plugin !== plugin)?.plugin.manifest.id : base;
  // Outside the attempt, as a mistake in `base` is no refusal by the plugin.
  if (!alone) resolveVariant(base, known);
  const variant = alone ? id : withProviders(base, id, known);
  const first = attempt(() => standOn(sandbox, known, variant, under));
  if (first instanceof PluginFault) throw first;
  if (!(first instanceof Refusal)) return first;
  if (alone && 'needs' in first.values)
    throw blame(plugin, first, `${first.message} A game must play alone, so name a plugin that does in "use".`);
  if (alone || first.code !== 'stack-refused' || first.values.plugin !== id) throw blame(plugin, first);

  for (const [other, { manifest }] of known) {
    if (!manifest.playable || manifest.base || other === base) continue;
    yield;
    const baseGame = attempt(() => standOn(sandbox, known, withProviders(other, id, known), other));
    if (baseGame instanceof Error) continue;
    return { ...baseGame, note: `It was played on ${other}, not ${base}. ${first.message}` };
  }
  const advice = 'No other game suits it either. Name the game that it needs in "base", or other plugins in "use".';
  throw blame(plugin, first, `on ${base}, ${first.message} ${advice}`);
}
