// One mod, or one of the host's plugins.

import type { JSX } from 'preact';
import { authorOf } from '../../../core/api/browse.ts';
import type { ModPage as Mod, SiteListing } from '../../../core/api/mods.ts';
import { loadAsset } from '../../assets/files.ts';
import { ask } from '../../game/api.ts';
import { Listings, loadCatalogue } from '../../game/listings.ts';
import { fetchProviders, withProviders } from '../../game/providers.ts';
import { loadStack, openWorker } from '../../game/server.ts';
import { withPlugin } from '../../game/variants.ts';
import type { Outline } from '../../game/worker/outline.ts';
import { addressOf, modAddress, type Query } from '../../ui/address.ts';
import { titleOf } from '../../ui/format.ts';
import { useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { AssetList } from '../../ui/mods/assets.tsx';
import { modPath, VersionBadge } from '../../ui/mods/mod-parts.tsx';
import { Source } from '../../ui/mods/source.tsx';
import { Day } from '../../ui/parts.tsx';
import { PieceSet } from '../../ui/picker/piece-set.tsx';
import { Problem, ProblemPage } from '../../ui/problem.tsx';
import { SkinPreview } from '../../ui/skins/preview.tsx';
import { Heaviness } from './heaviness.tsx';
import { SkinOffer } from './skin-offer.tsx';

interface Showcase {
  variant: string;
  title: string;
  outline: Outline;
}

/** The plugin alone if it is a game, or else on the first game that it fits. */
async function showcaseOf(listing: SiteListing): Promise<Showcase> {
  const listings = new Listings();
  let variants = [listing.id];
  if (!listing.playable) {
    const page = await loadCatalogue({ kind: 'game', listings: 'true' });
    listings.add(page.listings);
    const light = page.cards.flatMap(({ id }) => (listings.get(id) ? id : []));
    const games = listing.base ? [listing.base, ...light] : light;
    variants = games.map((game) => withPlugin(game, listing, page.cards));
  }
  listings.add([listing]);
  await listings.fetch([listing.id]);
  await fetchProviders(listings, [listing]);
  const worker = await openWorker();
  const problems: unknown[] = [];
  try {
    for (const variant of new Set(variants.map((each) => withProviders(each, listings)))) {
      try {
        const outline = await worker.call('outline', await loadStack(variant, listings));
        return { variant, title: titleOf(variant, listings.all), outline };
      } catch (error) {
        problems.push(error);
      }
    }
    throw problems[0];
  } finally {
    worker.close();
  }
}

function Versions({ mod }: { mod: Mod }): JSX.Element {
  return (
    <section aria-label="Versions">
      <h2>Versions</h2>
      <ul class="list">
        {mod.versions.map((version) => (
          <li key={version.hash}>
            <span class="grow">
              {version.hash === mod.listing.hash ? (
                <b>Version {version.number}</b>
              ) : (
                <a href={modAddress(mod.id, version.hash)}>Version {version.number}</a>
              )}
            </span>
            <VersionBadge mod={mod} version={version} />
            <span class="muted">
              <Day at={version.at} />
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Details({ mod }: { mod: Mod }): JSX.Element {
  const { id, listing } = mod;
  const { skin } = listing;
  const version = mod.versions.find(({ hash }) => hash === listing.hash);
  const live = listing.hash === mod.live && !mod.hidden;
  // The server hands out no code that it has never offered.
  const released = (version?.state ?? 'approved') === 'approved';
  const { value: shown, problem } = useLoaded(async () => (released && !skin ? showcaseOf(listing) : undefined), [mod]);
  const author = authorOf(listing);
  const opening = `studio?open=${encodeURIComponent(id)}${live ? '' : `&hash=${listing.hash}`}`;
  useTitle(listing.name);
  return (
    <main class="site narrow">
      <div>
        <h1>
          <bdi>{listing.name}</bdi>
        </h1>
        <p class="muted">
          <code>{id}</code> · {version ? `Version ${version.number}` : 'One of this server’s own'}
          {author && (
            <>
              {' '}
              · by <bdi>{author}</bdi>
            </>
          )}
        </p>
      </div>
      {listing.description && <p dir="auto">{listing.description}</p>}
      {listing.howTo && (
        <p dir="auto">
          <b>How to play:</b> {listing.howTo}
        </p>
      )}
      {!live && (
        <p class="aside">
          {mod.hidden && 'The host has hidden this mod. '}
          {version?.state === 'pending' && 'This version awaits the host’s review. '}
          {version?.state === 'rejected' && 'The host turned this version down. '}
          {released && 'This version is not the one in the lobby, but it plays in the studio.'}
        </p>
      )}
      {problem && <Problem message={problem} />}
      {!problem &&
        released &&
        (skin ? <SkinPreview skin={skin} /> : <PieceSet outline={shown?.outline} most={60} cell={14} />)}
      <div class="row">
        {live && skin && <SkinOffer id={id} skin={skin} />}
        {live && shown && (
          <a class="button primary" href={addressOf({ v: shown.variant })}>
            {listing.playable ? 'Play' : `Play ${shown.title}`}
          </a>
        )}
        <a class="button" href={opening}>
          Open in the studio
        </a>
        {live && shown && (
          <>
            <a class="button" href={addressOf({ screen: 'lobby', v: shown.variant })}>
              Mix with other rules
            </a>
            <a class="button" href={addressOf({ screen: 'scores', v: shown.variant })}>
              Leaderboard
            </a>
          </>
        )}
      </div>
      {live && shown && <Heaviness variant={shown.variant} />}
      {version && <Versions mod={mod} />}
      {mod.source.assets && (
        <section aria-label="Pictures and sounds">
          <h2>Pictures and sounds</h2>
          <AssetList source={mod.source} load={loadAsset} />
        </section>
      )}
      <section aria-label="Source">
        <h2>Source</h2>
        <Source source={mod.source} />
        {version && released && !mod.hidden && (
          <p class="muted">
            To copy it to a server of your own:{' '}
            <code>minosmith add "{new URL(modAddress(id, listing.hash), location.href).href}"</code>
          </p>
        )}
      </section>
    </main>
  );
}

export function ModPage({ query: { id, hash } }: { query: Query }): JSX.Element {
  const { value, problem } = useLoaded(async () => {
    if (!id) throw new Error('This address names no mod.');
    return ask<Mod>('GET', modPath(id, hash));
  }, [id, hash]);
  if (problem) return <ProblemPage title="This mod cannot be shown" message={problem} />;
  return value ? <Details key={value.listing.hash} mod={value} /> : <main class="waiting">Heating the forge…</main>;
}
