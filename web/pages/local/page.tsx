// Two to four players at one screen. Once the game's plugins are loaded, nothing here asks the server.
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Stack } from '../../../core/stack/resolve.ts';
import { Listings, loadFirstGame } from '../../game/listings.ts';
import { loadStack, openWorker } from '../../game/server.ts';
import { getSettings } from '../../settings/store.ts';
import type { Query } from '../../ui/address.ts';
import { titleOf } from '../../ui/format.ts';
import { useChangesOf, useClosing } from '../../ui/game-hooks.ts';
import { useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { MatchClient } from '../../ui/local-match/client.ts';
import { MatchScreen } from '../../ui/local-match/screen.tsx';
import { ProblemPage } from '../../ui/problem.tsx';
import { withVersus } from '../../ui/with-versus.ts';
import { addressOfPlan, type Plan, readPlan } from './plan.ts';
import { Seating } from './seating.tsx';

const COUNTDOWN_MS = 2100;

interface Game {
  stack: Stack;
  title: string;
}

interface Games {
  variant?: string;
  plain: Game;
  withAttacks?: Game;
}

async function loadGame(variant: string): Promise<Game> {
  const listings = new Listings();
  return { stack: await loadStack(variant, listings), title: titleOf(variant, listings.all) };
}

async function loadGames(v: string | undefined): Promise<Games> {
  const variant = v || (await loadFirstGame());
  const [plain, versus] = await Promise.all([loadGame(variant), withVersus(variant)]);
  // Offline, the attacks may never have been fetched.
  return { variant, plain, withAttacks: versus ? await loadGame(versus).catch(() => undefined) : undefined };
}

function Match({ match, game, plan }: { match: MatchClient; game: Game; plan: Plan }): JSX.Element {
  useEffect(() => void match.start(game.stack), [match, game]);
  useChangesOf(match, () => [match.phase, match.number]);
  const { phase } = match;
  return (
    <main class="play">
      <div class="toolbar">
        <h1>{game.title}</h1>
        {plan.firstTo > 1 && <span class="muted">Round {match.number || 1}</span>}
        <button
          type="button"
          disabled={match.end !== undefined}
          onClick={() => (phase === 'paused' ? match.resume() : match.pause())}
        >
          {phase === 'paused' ? 'Resume' : 'Pause'}
        </button>
      </div>
      <MatchScreen match={match}>
        {phase === 'paused' && (
          <button type="button" onClick={() => match.start(game.stack)}>
            Start over
          </button>
        )}
        <a class="button" href={addressOfPlan(plan)}>
          Change seats
        </a>
      </MatchScreen>
    </main>
  );
}

function Playing({ game, plan }: { game: Game; plan: Plan }): JSX.Element {
  const { value: match, problem } = useClosing(async () => {
    const countdownMs = getSettings().countdown ? COUNTDOWN_MS : 0;
    return new MatchClient(await openWorker(), { players: plan.players, firstTo: plan.firstTo, countdownMs });
  });
  if (problem) return <ProblemPage title="This match cannot be played" message={problem} />;
  return match ? <Match {...{ match, game, plan }} /> : <main class="waiting">Heating the forge…</main>;
}

export function LocalMatch({ query, games }: { query: Query; games: Games }): JSX.Element {
  const plan = readPlan(query);
  const game = (plan.attacks && games.withAttacks) || games.plain;
  if (query.play !== undefined) return <Playing key={addressOfPlan(plan)} {...{ game, plan }} />;
  return <Seating plan={plan} variant={games.variant} title={game.title} offersAttacks={!!games.withAttacks} />;
}

export function LocalPage({ query }: { query: Query }): JSX.Element {
  const { value: games, problem } = useLoaded(() => loadGames(query.v), [query.v]);
  useTitle('One screen');
  if (problem) return <ProblemPage title="This match cannot be played" message={problem} />;
  return games ? <LocalMatch query={query} games={games} /> : <main class="waiting">Heating the forge…</main>;
}
