// A named player's public page.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MOST_COUNTED, type Profile } from '../../../core/api/profiles.ts';
import { ask } from '../../game/api.ts';
import { refreshPlayer, useAccount } from '../../ui/account/account.ts';
import { addressOf, modAddress, type Query } from '../../ui/address.ts';
import { formatNumber } from '../../ui/format.ts';
import { useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { countOf, Day, Name } from '../../ui/parts.tsx';
import { ProblemPage } from '../../ui/problem.tsx';
import { BoardName } from '../../ui/scores/board-name.tsx';
import { boardTitle, replayAddress } from '../../ui/scores/score-format.ts';
import { useTitles } from '../../ui/titles.ts';
import { MainStat } from './main-stat.tsx';
import { Improvement } from './plot.tsx';
import { RecentGames, RecentMatches } from './recent.tsx';

const FIRST_BESTS = 8;
const NO_PROFILE = 'This profile cannot be shown';

function Ratings({ ratings }: Pick<Profile, 'ratings'>): JSX.Element {
  const title = useTitles(ratings.map(({ queue }) => queue));
  return (
    <section aria-label="Ratings">
      <h2>Ratings</h2>
      <ul class="rating-cards">
        {ratings.map(({ queue, rating, provisional, matches, wins, rank }) => (
          <li key={queue} class="panel">
            <a href={addressOf({ screen: 'ladder', queue })}>{title(queue)}</a>
            <p>
              <strong>{formatNumber(rating)}</strong> {provisional && <span class="badge">Provisional</span>}
            </p>
            <small class="muted">
              {rank !== null && `#${formatNumber(rank)} · `}
              won {formatNumber(wins)} of {formatNumber(matches)}
            </small>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** One plot is open at a time, at first that of the latest best. */
function Bests({ player, bests }: Pick<Profile, 'player' | 'bests'>): JSX.Element {
  const [plotted, setPlotted] = useState(bests.at(0)?.board.hash);
  const [all, setAll] = useState(false);
  return (
    <section aria-label="Bests">
      <h2>Bests</h2>
      {bests.length === 0 && <p class="empty">No ranked run yet.</p>}
      <ul class="list">
        {bests.slice(0, all ? undefined : FIRST_BESTS).map(({ board, score, rank }) => (
          <li key={board.hash} class="best">
            <BoardName board={board} />
            {score.paused && <span class="badge">paused</span>}
            <MainStat board={board} score={score} />
            {rank !== null && <b>#{formatNumber(rank)}</b>}
            <a href={replayAddress(score.id)}>Replay</a>
            <button
              type="button"
              aria-label={`Plot of ${boardTitle(board)}`}
              aria-expanded={plotted === board.hash}
              onClick={() => setPlotted(plotted === board.hash ? undefined : board.hash)}
            >
              Plot
            </button>
            {plotted === board.hash && <Improvement player={player.id} board={board} />}
          </li>
        ))}
      </ul>
      {!all && bests.length > FIRST_BESTS && (
        <div class="row">
          <button type="button" onClick={() => setAll(true)}>
            Show more
          </button>
        </div>
      )}
    </section>
  );
}

function Mods({ mods }: Pick<Profile, 'mods'>): JSX.Element {
  return (
    <section aria-label="Mods">
      <h2>Mods</h2>
      <ul class="list">
        {mods.map(({ id, name, description }) => (
          <li key={id}>
            <div class="grow">
              <a href={modAddress(id)}>
                <bdi>{name}</bdi>
              </a>
              <small class="muted" dir="auto">
                {description}
              </small>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

function OneProfile({ id }: { id: string }): JSX.Element {
  const own = useAccount().player?.id === id;
  const { value, problem } = useLoaded(() => ask<Profile>('GET', `api/players/${id}`), []);
  useTitle(value?.player.name ?? 'Profile');
  if (problem) return <ProblemPage title={NO_PROFILE} message={problem} />;
  if (!value) return <main class="waiting">Heating the forge…</main>;
  const { player, ratings, bests, mods } = value;
  return (
    <main class="site profile">
      <div>
        <div class="heading">
          <h1>
            <Name player={player} />
          </h1>
          {own && <a href={addressOf({ screen: 'account' })}>Your name and data</a>}
        </div>
        <p class="muted">
          Playing since <Day at={player.since} /> · {player.games >= MOST_COUNTED && 'at least '}
          {countOf(player.games, 'game')}
        </p>
      </div>
      {ratings.length > 0 && <Ratings ratings={ratings} />}
      <Bests player={player} bests={bests} />
      <div class="recent">
        <RecentGames player={id} />
        <RecentMatches player={id} />
      </div>
      {mods.length > 0 && <Mods mods={mods} />}
    </main>
  );
}

function AwaitingPlayer(): JSX.Element {
  const { problem } = useLoaded(refreshPlayer, []);
  return problem ? (
    <ProblemPage title={NO_PROFILE} message={problem} />
  ) : (
    <main class="waiting">Heating the forge…</main>
  );
}

/** With no player in the address, the visitor's own. */
export function ProfilePage({ query }: { query: Query }): JSX.Element {
  const { player } = useAccount();
  const id = query.player || (player?.name && player.id);
  if (id && /^[\da-f]{1,64}$/.test(id)) return <OneProfile key={id} id={id} />;
  if (id) return <ProblemPage title={NO_PROFILE} message="No player has a profile at this address." />;
  if (player === undefined) return <AwaitingPlayer />;
  const way = { href: addressOf({ screen: 'account' }), label: 'Choose a name' };
  return <ProblemPage title="You have no profile yet" message="A profile comes with a name." way={way} />;
}
