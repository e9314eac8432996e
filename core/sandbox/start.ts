// Loads a stack into a runner and merges what its plugins declare.

import { mergeRules } from '../engine/rules.ts';
import type { FullDefinition } from '../engine/shapes.ts';
import type { State } from '../engine/state.ts';
import { Refusal } from '../errors.ts';
import { streamSeed } from '../random.ts';
import { actionsOf, type Manifest } from '../stack/manifest.ts';
import { mergeSettings } from '../stack/merge.ts';
import type { PluginRunner } from './runner.ts';

function mergePieces(manifests: readonly Manifest[]): FullDefinition[] {
  // The set's own pieces fix the order, wherever it stands. For equal ids the later plugin wins.
  const set = manifests.filter(({ role }) => role === 'pieces');
  const all = [...set, ...manifests].flatMap(({ pieces }) => pieces);
  return [...new Map(all.map((piece) => [piece.id, piece])).values()];
}

/** A role's stream stays the same whichever plugin fills it, and no stream depends on its neighbours. */
export function seedFor({ role, id }: Manifest, seed: number): number {
  return streamSeed(seed, role ? `#${role}` : id);
}

export function loadStack(runner: PluginRunner, state: State): void {
  runner.loadAll();
  const { manifests } = runner;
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
}
