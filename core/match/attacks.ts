import type { Manifest, Ranking } from '../stack/manifest.ts';

interface Stacked {
  entries: { plugin: { manifest: { hooks: Manifest['hooks'] | string[] } } }[];
  ranking: Ranking;
}

/** The stack with attacks, if the variant's boards would never hear each other and it can take them. */
export async function withAttacks<S extends Stacked>(
  variant: string,
  resolve: (variant: string) => S | Promise<S>,
): Promise<S | undefined> {
  try {
    const { entries, ranking } = await resolve(variant);
    const hooks = entries.flatMap(
      ({
        plugin: {
          manifest: { hooks },
        },
      }) => (Array.isArray(hooks) ? hooks : Object.keys(hooks)),
    );
    // A game with a finish line is already a race.
    return ranking.winnersOnly || hooks.includes('receive') ? undefined : await resolve(`${variant}+versus`);
  } catch {
    return undefined;
  }
}
