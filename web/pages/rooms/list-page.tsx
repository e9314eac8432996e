// The way into rooms: open one, join a public one, or watch a match that is over.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { MatchSummary } from '../../../core/api/matches.ts';
import type { RoomListing } from '../../../core/match/protocol.ts';
import { ask } from '../../game/api.ts';
import { loadFirstGame } from '../../game/listings.ts';
import { useAccount } from '../../ui/account/account.ts';
import { useAction } from '../../ui/action.ts';
import { addressOf, go, type Query } from '../../ui/address.ts';
import { useTitle } from '../../ui/hooks.ts';
import { useIsShown } from '../../ui/is-shown.ts';
import { useLoaded } from '../../ui/loading.ts';
import { OptionField } from '../../ui/option-field.tsx';
import { Problem, ProblemPage } from '../../ui/problem.tsx';
import { useTitles } from '../../ui/titles.ts';
import { withVersus } from '../../ui/with-versus.ts';
import { KeptList } from './kept-list.tsx';

const REFRESH_MS = 4000;
const FLAG = { default: false };

function NewRoom({
  variant,
  withAttacks,
  title,
}: {
  variant: string;
  withAttacks?: string;
  title: TitleOf;
}): JSX.Element {
  const [attacks, setAttacks] = useState(true);
  const [listed, setListed] = useState(false);
  const { busy, problem, run } = useAction();
  const isShown = useIsShown();
  const chosen = (attacks && withAttacks) || variant;
  const open = (): Promise<void> =>
    run(async () => {
      const { id } = await ask<RoomListing>('POST', 'api/rooms', { variant: chosen, public: listed });
      if (isShown()) go(addressOf({ room: id }));
    });
  return (
    <section class="room-card lead" aria-label="A new room">
      <h2>{title(chosen)}</h2>
      <p class="muted">Open a room and send its link. Inside, you can change the game and add bots.</p>
      {withAttacks && (
        <OptionField label="Clears send garbage" option={FLAG} value={attacks} onChange={() => setAttacks(!attacks)} />
      )}
      <OptionField label="List the room publicly" option={FLAG} value={listed} onChange={() => setListed(!listed)} />
      <div class="go">
        <button type="button" class="primary" aria-busy={busy} onClick={open}>
          Open a room
        </button>
        <a class="button" href={addressOf({ screen: 'local', v: variant, attacks: attacks ? undefined : 'off' })}>
          Play on one screen
        </a>
      </div>
      {problem && <Problem message={problem} />}
    </section>
  );
}

/** Not who won, which would spoil the watching. */
function rivalsOf({ players: [first, ...others] }: MatchSummary): string {
  return `${first.name} and ${others.length === 1 ? others[0].name : `${others.length} others`}`;
}

type TitleOf = (variant: string) => string;

export function RoomsPage({ query }: { query: Query }): JSX.Element {
  const { value: game, problem } = useLoaded(async () => {
    const variant = query.v || (await loadFirstGame());
    return { variant, withAttacks: await withVersus(variant) };
  }, [query.v]);
  useTitle('Rooms');
  const { site } = useAccount();
  const [turn, setTurn] = useState({});
  const open = useLoaded(() => ask<{ rooms: RoomListing[] }>('GET', 'api/rooms'), [turn]);
  // Counted from each answer, as asking again would throw away one that is slow to come.
  useEffect(() => {
    if (!open.value && !open.problem) return;
    const timer = setInterval(() => {
      if (document.hidden) return;
      clearInterval(timer);
      setTurn({});
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [open]);
  const matches = useLoaded(() => ask<{ matches: MatchSummary[] }>('GET', 'api/matches'), []).value?.matches ?? [];
  const shown = [...(open.value?.rooms ?? []), ...matches].map(({ variant }) => variant);
  const title = useTitles([game?.withAttacks ?? game?.variant ?? '', ...shown]);
  if (problem) return <ProblemPage title="The rooms cannot be listed" message={problem} />;
  if (!game) return <main class="waiting">Heating the forge…</main>;
  return (
    <main class="room">
      <div class="heading">
        <h1>Play against friends</h1>
        {site?.quickPlay && (
          <a class="button" href={addressOf({ screen: 'quick' })}>
            Quick play
          </a>
        )}
      </div>
      <div class="column">
        <NewRoom {...game} title={title} />
        <KeptList />
      </div>
      <div class="column">
        <section class="room-card" aria-label="Public rooms">
          <h2>Public rooms</h2>
          {open.problem && <Problem message={open.problem} />}
          {open.value?.rooms.length === 0 && <p class="muted">None is open just now.</p>}
          <ul class="people">
            {open.value?.rooms.map(({ id, variant, host, players, seats, playing }) => (
              <li key={id}>
                <div class="person">
                  <b>{title(variant)}</b>
                  <p class="muted">
                    <bdi>{host}</bdi> · {players} of {seats} players{playing && ' · playing'}
                  </p>
                </div>
                {players < seats && (
                  <a class="button" href={addressOf({ room: id })}>
                    Join
                  </a>
                )}
                <a class="button" href={addressOf({ room: id, watch: '' })}>
                  Watch
                </a>
              </li>
            ))}
          </ul>
        </section>
        {matches.length > 0 && (
          <section class="room-card" aria-label="Recent matches">
            <h2>Recent matches</h2>
            <ul class="people">
              {matches.map((match) => (
                <li key={match.id}>
                  <div class="person">
                    <b>{rivalsOf(match)}</b>
                    <p class="muted">
                      {title(match.variant)} · {match.players.length} players
                    </p>
                  </div>
                  <a class="button" href={addressOf({ match: match.id })}>
                    Watch
                  </a>
                </li>
              ))}
            </ul>
          </section>
        )}
      </div>
    </main>
  );
}
