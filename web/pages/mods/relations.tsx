// How a mod stands to others.
import type { JSX } from 'preact';
import type { ModPage } from '../../../core/api/mods.ts';
import { modAddress } from '../../ui/address.ts';

function By({ author }: { author: string | null | undefined }): JSX.Element | null {
  return author ? (
    <>
      {' '}
      by <bdi>{author}</bdi>
    </>
  ) : null;
}

/** The server's word on the original comes before the remix's own. */
export function Credit({ mod: { listing, original } }: { mod: ModPage }): JSX.Element | null {
  const { remixOf } = listing;
  if (!remixOf) return null;
  return (
    <p class="muted">
      A remix of{' '}
      {original ? (
        <a href={modAddress(original.id, original.hash)}>
          <bdi>{original.name}</bdi>
        </a>
      ) : (
        <code>{remixOf.id}</code>
      )}
      <By author={original?.author ?? remixOf.author} />
      {!original && ', which is not on offer here'}
    </p>
  );
}

function Links({ heading, plugins, pins }: { heading: string; plugins: ModPage['uses'] } & Pick<ModPage, 'pins'>) {
  if (plugins.length === 0) return null;
  return (
    <section aria-label={heading}>
      <h2>{heading}</h2>
      <ul class="links">
        {plugins.map(({ id, name, hash }) => {
          const pin = pins?.find((each) => each.id === id);
          const isOffered = pin?.available ?? true;
          return (
            <li key={id}>
              {isOffered ? (
                <a href={modAddress(id, pin?.number ? hash : undefined)}>
                  <bdi>{name}</bdi>
                </a>
              ) : (
                <bdi>{name}</bdi>
              )}
              {pin?.number && <span class="muted"> version {pin.number}</span>}
              {!isOffered && <span class="muted">, not on offer</span>}
            </li>
          );
        })}
      </ul>
    </section>
  );
}

export function Relations({ mod: { uses, usedBy, pins } }: { mod: ModPage }): JSX.Element | null {
  if (uses.length + usedBy.length === 0) return null;
  return (
    <div class="mod-relations">
      <Links heading="It uses" plugins={uses} pins={pins} />
      <Links heading="Used by" plugins={usedBy} />
    </div>
  );
}
