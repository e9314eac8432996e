// One mod, or one of the host's plugins.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { authorOf } from '../../../core/api/browse.ts';
import type { ModPage as Mod } from '../../../core/api/mods.ts';
import { loadAsset } from '../../assets/files.ts';
import { ask } from '../../game/api.ts';
import { useAccount } from '../../ui/account/account.ts';
import { ProfileLink } from '../../ui/account/profile-link.tsx';
import { addressOf, modAddress, type Query } from '../../ui/address.ts';
import { useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { modPath, VersionBadge } from '../../ui/mods/mod-parts.tsx';
import { PinNews } from '../../ui/mods/pins.tsx';
import { Reading } from '../../ui/mods/reading.tsx';
import { Day } from '../../ui/parts.tsx';
import { PieceSet } from '../../ui/picker/piece-set.tsx';
import { GamePicture } from '../../ui/picture/picture.tsx';
import { Problem, ProblemPage } from '../../ui/problem.tsx';
import { SkinPreview } from '../../ui/skins/preview.tsx';
import { Heaviness } from './heaviness.tsx';
import { Credit, Relations } from './relations.tsx';
import { type Showcase, showcaseOf } from './showcase.ts';
import { SkinOffer } from './skin-offer.tsx';

/** Enough for `id@HASH`, and short enough to read. */
const HASH_DIGITS = 12;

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

function Title({ mod, number }: { mod: Mod; number: number | undefined }): JSX.Element {
  const author = authorOf(mod.listing);
  return (
    <div>
      <h1>
        <bdi>{mod.listing.name}</bdi>
      </h1>
      <p class="muted">
        <code>{mod.id}</code> · {number ? `Version ${number}` : 'One of this server’s own'}
        {(mod.publisher || author) && (
          <>
            {' '}
            · by{' '}
            {mod.publisher ? <ProfileLink player={mod.publisher} unnamed="a deleted player" /> : <bdi>{author}</bdi>}
          </>
        )}
      </p>
      <Credit mod={mod} />
    </div>
  );
}

function PlayButtons({ mod, live, shown }: { mod: Mod; live: boolean; shown: Showcase | undefined }): JSX.Element {
  const { id, listing } = mod;
  const play = !live ? 'Play this version' : listing.playable ? 'Play' : `Play ${shown?.title}`;
  return (
    <div class="row mod-play">
      {live && listing.skin && <SkinOffer id={id} skin={listing.skin} />}
      {shown && (
        <a class="button primary" href={addressOf({ v: shown.variant })}>
          {play}
        </a>
      )}
      {live && shown && (
        <a class="button" href={addressOf({ screen: 'lobby', v: shown.variant })}>
          Mix with other rules
        </a>
      )}
      {shown && (
        <a class="button" href={addressOf({ screen: 'scores', v: shown.variant })}>
          Leaderboard
        </a>
      )}
    </div>
  );
}

function Details({ mod, query, onMoved }: { mod: Mod; query: Query; onMoved(): void }): JSX.Element {
  const { id, listing } = mod;
  const { skin } = listing;
  const version = mod.versions.find(({ hash }) => hash === listing.hash);
  const live = listing.hash === mod.live && !mod.hidden;
  // The server hands out no code that it has never offered.
  const released = (version?.state ?? 'approved') === 'approved';
  const lacking = released && !mod.hidden ? mod.pins?.find(({ available }) => !available) : undefined;
  const playable = released && !mod.hidden && !lacking;
  const exact = `${id}@${listing.hash.slice(0, HASH_DIGITS)}`;
  const { value: shown, problem } = useLoaded(
    async () => (playable && !skin ? showcaseOf(listing, live ? id : exact) : undefined),
    [mod],
  );
  const opening = `studio?open=${encodeURIComponent(id)}`;
  const { player } = useAccount();
  const isAuthor = Boolean(player) && player?.id === mod.publisher?.id;
  const [from, setFrom] = useState(query.from);
  const compare = (hash: string | undefined): void => {
    const address = hash
      ? `${modAddress(id, listing.hash)}&from=${hash.slice(0, HASH_DIGITS)}`
      : modAddress(id, query.hash);
    history.replaceState(null, '', address);
    setFrom(hash);
  };
  useTitle(listing.name);
  return (
    <main class="site">
      <div class="mod-top">
        <div class="mod-about">
          <Title mod={mod} number={version?.number} />
          {listing.description && <p dir="auto">{listing.description}</p>}
          {listing.howTo && (
            <p dir="auto">
              <b>How to play:</b> {listing.howTo}
            </p>
          )}
          {!live && !lacking && (
            <p class="aside">
              {mod.hidden && 'The host has hidden this mod. '}
              {version?.state === 'pending' && 'This version awaits the host’s review. '}
              {version?.state === 'rejected' && 'The host turned this version down. '}
              {playable && (
                <>
                  This is not the version in the lobby. In a variant or a <code>use</code>, it is <code>{exact}</code>.
                </>
              )}
            </p>
          )}
          {lacking && !(live && isAuthor) && (
            <p class="aside">
              It cannot be played for now, as the version of <code>{lacking.id}</code> that it uses is not on offer.
            </p>
          )}
          {live && isAuthor && <PinNews mod={mod} onMoved={onMoved} />}
          {problem && <Problem message={problem} />}
          {skin && released && <SkinPreview skin={skin} />}
          {!skin && playable && !problem && <PieceSet outline={shown?.outline} most={60} cell={14} />}
          {playable && <PlayButtons {...{ mod, live, shown }} />}
          <div class="row">
            <a class="button" href={`${opening}&hash=${listing.hash}&remix`}>
              Remix
            </a>
            <a class="button" href={live ? opening : `${opening}&hash=${listing.hash}`}>
              Open in the studio
            </a>
          </div>
          {shown && <Heaviness variant={shown.variant} />}
        </div>
        {playable && (
          <GamePicture key={JSON.stringify(listing.pins)} of={{ plugin: exact }} label={`${listing.name} in play`} />
        )}
      </div>
      <Relations mod={mod} />
      {version && <Versions mod={mod} />}
      <section aria-label="Source">
        <h2>Source</h2>
        <Reading
          {...{ mod, from }}
          onCompare={compare}
          loadVersion={(hash) => ask<Mod>('GET', modPath(id, hash))}
          load={loadAsset}
        />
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

export function ModPage({ query }: { query: Query }): JSX.Element {
  const [moves, setMoves] = useState(0);
  const { value, problem } = useLoaded(async () => {
    if (!query.id) throw new Error('This address names no mod.');
    return { query, mod: await ask<Mod>('GET', modPath(query.id, query.hash)) };
  }, [query, moves]);
  if (problem) return <ProblemPage title="This mod cannot be shown" message={problem} />;
  if (!value) return <main class="waiting">Heating the forge…</main>;
  const key = `${value.mod.listing.hash} ${value.query.from}`;
  return <Details key={key} {...value} onMoved={() => setMoves(moves + 1)} />;
}
