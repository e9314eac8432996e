import type { JSX } from 'preact';
import type { Board } from '../../../core/api/scores.ts';
import { loadPlugin } from '../../game/server.ts';
import { partsOf } from '../../game/variants.ts';
import { useLoaded } from '../../ui/loading.ts';

const MOST_CHARACTERS = 300;

/** What the plugins in a board's name say of themselves, in the versions that are played. */
export function Rules({ board: { hash, variant, plugins } }: { board: Board }): JSX.Element {
  const { value = [] } = useLoaded(() => {
    const named = partsOf(variant).flatMap(({ name }) => plugins.find(({ id }) => id === name.split('@')[0]) ?? []);
    return Promise.all(named.map((plugin) => loadPlugin(plugin.hash)));
  }, [hash]);
  return (
    <>
      {value.map(
        ({ manifest: { id, name, description } }) =>
          description && (
            <p key={id}>
              <b>{name}.</b>{' '}
              {description.length > MOST_CHARACTERS ? `${description.slice(0, MOST_CHARACTERS)}…` : description}
            </p>
          ),
      )}
    </>
  );
}
