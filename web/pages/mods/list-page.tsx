import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ModList, SiteListing } from '../../../core/api/mods.ts';
import { ask } from '../../game/api.ts';
import { useAccount } from '../../ui/account/account.ts';
import { useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { VersionBadge } from '../../ui/mods/mod-parts.tsx';
import { matches } from '../../ui/picker/groups.ts';
import { modAddress, useListings } from '../../ui/picker/listings.ts';
import { CardText } from '../../ui/picker/shelves.tsx';
import { ProblemPage } from '../../ui/problem.tsx';

function OwnMods({ revision }: { revision: unknown }): JSX.Element | null {
  const mods = useLoaded(() => ask<ModList>('GET', 'api/me/mods'), [revision]).value?.mods;
  if (!mods?.length) return null;
  return (
    <section aria-label="Your mods">
      <h2>Your mods</h2>
      <ul class="list">
        {mods.map((mod) => (
          <li key={mod.id}>
            <span class="grow">
              <a href={modAddress(mod.id, mod.versions[0].hash)}>
                <bdi>{mod.name}</bdi>
              </a>
            </span>
            <span class="muted">Version {mod.versions[0].number}</span>
            <VersionBadge mod={mod} version={mod.versions[0]} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Shelf({ heading, listings, none }: { heading: string; listings: SiteListing[]; none: string }): JSX.Element {
  return (
    <section aria-label={heading}>
      <h2>{heading}</h2>
      {listings.length === 0 && <p class="empty">{none}</p>}
      <div class="cards">
        {listings.map((listing) => (
          <a key={listing.id} class="button card" href={modAddress(listing.id)}>
            <CardText listing={listing} />
          </a>
        ))}
      </div>
    </section>
  );
}

export function ModsPage(): JSX.Element {
  const { value: listings, problem } = useListings();
  const { site } = useAccount();
  const [search, setSearch] = useState('');
  useTitle('Mods');
  if (problem) return <ProblemPage title="The mods cannot be listed" message={problem} />;
  if (!listings) return <main class="waiting">Heating the forge…</main>;
  const from = (origin: string): SiteListing[] =>
    listings.filter((listing) => listing.origin === origin && matches(listing, search));
  const unmatched = `Nothing matches “${search}”.`;
  const none = site?.publishing === 'closed' ? 'This server takes no mods.' : 'Nobody has published a mod here yet.';
  return (
    <main class="site">
      <div class="heading">
        <h1>Mods</h1>
        <div class="row">
          <input
            type="search"
            placeholder="Search mods"
            aria-label="Search mods"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          <a class="button primary" href="studio">
            Make one
          </a>
        </div>
      </div>
      <OwnMods revision={listings} />
      <Shelf heading="From players" listings={from('published')} none={search ? unmatched : none} />
      <Shelf heading="This server’s own" listings={from('host')} none={unmatched} />
    </main>
  );
}
