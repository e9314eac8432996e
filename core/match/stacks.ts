// From a room's stack to each seat's.
import * as check from '../check.ts';
import type { LoadedPlugin } from '../stack/manifest.ts';
import { fillOptions, type Stack, type Stackable, stackOf } from '../stack/resolve.ts';
import { printVariant } from '../stack/variant.ts';
import type { Handicap, PinnedStack } from './protocol.ts';

export function pin({ variant, hash, rulesVersion, entries }: Stack<Stackable>): PinnedStack {
  const plugins = entries.map(({ plugin, options }) => ({ id: plugin.manifest.id, hash: plugin.hash, options }));
  return { variant, hash, rulesVersion, plugins };
}

/** `loaded` is in the order of `plugins`. */
export function unpin({ variant, rulesVersion = 1, plugins }: PinnedStack, loaded: readonly LoadedPlugin[]): Stack {
  return stackOf(
    variant,
    plugins.map(({ options }, index) => ({ plugin: loaded[index], options })),
    rulesVersion,
  );
}

/** Lays a handicap over the room's options, and fills in every number option named `seat`. */
export function stackForSeat<P extends Stackable>(stack: Stack<P>, seat: number, handicap: Handicap): Stack<P> {
  const ids = stack.entries.map(({ plugin }) => plugin.manifest.id);
  for (const id of Object.keys(handicap)) check.known(id, 'plugin in this game', ids);
  const names = [stack.variant];
  const entries = stack.entries.map(({ plugin, options }) => {
    const { id } = plugin.manifest;
    const own = {
      ...(typeof options.seat === 'number' && { seat }),
      ...(Object.hasOwn(handicap, id) && handicap[id]),
    };
    if (Object.keys(own).length === 0) return { plugin, options };
    names.push(printVariant([{ name: id, options: own }]));
    return { plugin, options: fillOptions(plugin, [{ options: { ...options, ...own }, by: undefined }]) };
  });
  return stackOf(names.join('+'), entries, stack.rulesVersion);
}
