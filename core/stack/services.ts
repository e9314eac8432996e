// Whether the plugins of a stack have what they need of each other, and nothing that they rule out.
import { Refusal } from '../errors.ts';
import type { Listing } from './listing.ts';
import type { Manifest } from './manifest.ts';

type Declared = Pick<Manifest, 'id' | 'provides' | 'needs' | 'conflicts'>;

/** The services that one of them needs and none provides, each with the plugin that needs it. */
export function unmetNeeds(manifests: readonly Declared[]): { plugin: string; needs: string }[] {
  const provided = new Set(manifests.flatMap(({ provides = [] }) => provides));
  return manifests.flatMap(({ id, needs = [] }) =>
    needs.filter((name) => !provided.has(name)).map((name) => ({ plugin: id, needs: name })),
  );
}

export function checkTogether(manifests: readonly Declared[]): void {
  for (const { id, conflicts = [] } of manifests) {
    for (const name of conflicts) {
      const other = manifests.find((each) => each.id !== id && (each.id === name || each.provides?.includes(name)));
      if (!other) continue;
      const why = other.id === name ? '' : `, which provides "${name}"`;
      throw new Refusal(
        'stack-refused',
        { plugin: id, conflicts: other.id },
        `"${id}" does not fit this stack: it cannot be played with "${other.id}"${why}.`,
      );
    }
  }
  const [unmet] = unmetNeeds(manifests);
  if (!unmet) return;
  const { plugin, needs } = unmet;
  const advice = manifests.some(({ id }) => id === needs)
    ? ` Give the plugin "${needs}" another id, or that service.`
    : '';
  throw new Refusal(
    'stack-refused',
    unmet,
    `"${plugin}" does not fit this stack: it needs the service "${needs}", which no plugin here provides.${advice}`,
  );
}

type Candidate = Declared & Pick<Manifest, 'playable'>;

/** For each unmet need, the id of a plugin that meets it: the one named after the service, or else the first. */
export function providersFor(manifests: readonly Declared[], candidates: readonly Candidate[]): string[] {
  const providers = unmetNeeds(manifests).flatMap(({ needs }) => {
    const able = candidates.filter(({ playable, provides }) => !playable && provides?.includes(needs));
    return (able.find(({ id }) => id === needs) ?? able.at(0))?.id ?? [];
  });
  return [...new Set(providers)];
}

/** It only serves other plugins, so that alone it changes no game. One that has hooks must say so by its category. */
export function isLibrary(listing: Listing): boolean {
  const { provides = [], playable, role, category, hooks, rules, pieces, actions } = listing;
  const isBare = [hooks, rules, pieces, actions].every((part) => Object.keys(part).length === 0);
  return !playable && !role && (category === 'Libraries' || (provides.length > 0 && isBare));
}
