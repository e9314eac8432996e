// Loads a stack into a runner and merges what its plugins declare.

import { HOOK_NAMES } from '../engine/plugins.ts';
import { mergeRules } from '../engine/rules.ts';
import type { FullDefinition } from '../engine/shapes.ts';
import type { State } from '../engine/state.ts';
import { Refusal } from '../errors.ts';
import { streamSeed } from '../random.ts';
import { actionsOf, type Manifest, ROLES } from '../stack/manifest.ts';
import { mergeSettings } from '../stack/merge.ts';
import type { Stack } from '../stack/resolve.ts';
import type { PluginRunner } from './runner.ts';

/** For each hook by its number, the places in the stack of the plugins that have it, in running order. */
export type HookOrder = number[][];

/** Their places in the stack, by role and then as they stand. */
export function inRunningOrder(manifests: readonly Manifest[]): number[] {
  const rank = (index: number): number => {
    const { role } = manifests[index];
    return role ? ROLES.indexOf(role) : ROLES.length;
  };
  return [...manifests.keys()].sort((a, b) => rank(a) - rank(b));
}

function orderHooks(manifests: readonly Manifest[]): HookOrder {
  const order = inRunningOrder(manifests);
  return [[], ...HOOK_NAMES.map((name) => order.filter((index) => name in manifests[index].hooks))];
}

function mergePieces(manifests: readonly Manifest[]): FullDefinition[] {
  // The set's own pieces fix the order, wherever it stands. For equal ids the later plugin wins.
  const set = manifests.filter(({ role }) => role === 'pieces');
  const all = [...set, ...manifests].flatMap(({ pieces }) => pieces);
  return [...new Map(all.map((piece) => [piece.id, piece])).values()];
}

export function loadStack(runner: PluginRunner, stack: Stack, seed: number, state: State): HookOrder {
  // A role's stream stays the same whichever plugin fills it, and no stream depends on its neighbours.
  const manifests = stack.entries.map(({ plugin: { manifest } }) =>
    runner.load(streamSeed(seed, manifest.role ? `#${manifest.role}` : manifest.id)),
  );
  try {
    state.layers = manifests.map(({ rules }) => rules);
    state.rules = mergeRules(state.layers);
    state.kinds.defineSet(mergePieces(manifests));
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal(error.code, error.values, `This stack cannot be played: ${error.message}`)
      : error;
  }
  state.board.resize(state.rules.width, state.rules.height + state.rules.hiddenRows);
  state.actionSettings = mergeSettings(manifests.map(({ actions }) => actions));
  state.repeats = Object.values(state.actionSettings).some(({ repeat }) => repeat);
  state.actions = actionsOf(manifests);
  return orderHooks(manifests);
}
