import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Collection } from '../../../core/api/shop.ts';
import * as check from '../../../core/check.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { ask } from '../../game/api.ts';
import type { GameClient } from '../../game/client.ts';
import { Listings } from '../../game/listings.ts';
import { withCode } from '../../game/server.ts';
import { getSettings } from '../../settings/store.ts';
import { useAccount } from '../../ui/account/account.ts';
import { addressOf, type Query } from '../../ui/address.ts';
import { titleOf } from '../../ui/format.ts';
import { randomSeed, useGameClient, usePhaseChanges } from '../../ui/game-hooks.ts';
import { useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { ProblemPage } from '../../ui/problem.tsx';
import { mayKeepProgress } from '../../ui/progress/may-keep.ts';
import { GameScreen } from '../../ui/screen/screen.tsx';
import type { Keeper } from './keeper.tsx';
import { useRanked } from './ranked.ts';
import { Results } from './results.tsx';
import { stockTickets } from './tickets.ts';

const COUNTDOWN_MS = 1500;

interface Choice {
  stack: Stack;
  title: string;
  /** Left out, each game has a new one. */
  seed?: number;
  bot: boolean;
  /** Why its games cannot be ranked. */
  unranked?: string;
  keeper?: Keeper;
}

function whyUnranked({ seed, bot }: Query): string | undefined {
  if (bot !== undefined) return 'The bot is playing.';
  return seed === undefined ? undefined : 'This game has a chosen seed.';
}

async function choose(query: Query): Promise<Choice> {
  const { seed, bot, owned } = query;
  // A player's own set can be too long for an address.
  const v = owned === undefined ? (query.v ?? '') : (await ask<Collection>('GET', 'api/me/pieces')).variant;
  const listings = new Listings();
  const listed = await listings.resolve(v);
  const unranked = whyUnranked(query);
  // The tickets travel while the plugins and the sandbox do.
  if (!unranked) stockTickets(listed);
  const stack = await withCode(listed);
  const keeps = bot === undefined && mayKeepProgress(stack);
  return {
    unranked,
    stack,
    keeper: keeps ? await (await import('./keeper.tsx')).Keeper.open(stack) : undefined,
    title: titleOf(v, listings.all),
    seed:
      seed === undefined
        ? undefined
        : check.whole(/^\d+$/.test(seed) ? Number(seed) : seed, 'The seed', 0, Number.MAX_SAFE_INTEGER),
    bot: bot !== undefined,
  };
}

interface PlayProps {
  client: GameClient;
  choice: Choice;
  /** Shown after a game, in place of the leaderboard. */
  children?: ComponentChildren;
}

export function Play({ client, choice, children }: PlayProps): JSX.Element {
  const { stack, title, seed, bot, keeper } = choice;
  const { site } = useAccount();
  const ranked = useRanked(client, stack, choice.unranked, keeper);
  const { entry } = ranked;
  const start = (): void =>
    void ranked.start((drawn = seed ?? randomSeed(), saved) => {
      const { handling, countdown } = getSettings();
      const countdownMs = countdown && !bot ? COUNTDOWN_MS : 0;
      void client.start(stack, { seed: drawn, handling: bot ? {} : handling, saved, bot, countdownMs });
    });
  useEffect(start, [choice]);
  useTitle(title);
  usePhaseChanges(client);
  const { phase } = client;
  return (
    <main class="play">
      <div class="toolbar">
        <div class="title">
          <h1>{title}</h1>
          {site !== null && entry !== '' && (
            <span class="muted standing" title={typeof entry === 'string' ? entry : undefined}>
              {typeof entry === 'string' ? `Unranked. ${entry}` : 'Ranked'}
            </span>
          )}
        </div>
        {bot && (
          <a class="button primary" href={addressOf({ v: stack.variant })}>
            Play it yourself
          </a>
        )}
        {!import.meta.exported && (
          <a class="button" href={addressOf({ screen: 'lobby', v: stack.variant })}>
            Change
          </a>
        )}
        <button
          type="button"
          disabled={phase === 'over' || phase === 'failed'}
          onClick={() => (phase === 'paused' ? client.resume() : client.pause())}
        >
          {phase === 'paused' ? 'Resume' : 'Pause'}
        </button>
        {keeper && <keeper.Reset client={client} restart={start} />}
        <button type="button" onClick={start}>
          Restart
        </button>
      </div>
      <GameScreen client={client} onRestart={start}>
        {children ?? <Results entry={entry} stack={stack} />}
      </GameScreen>
    </main>
  );
}

export function PlayPage({ query }: { query: Query }): JSX.Element {
  const client = useGameClient();
  const choice = useLoaded(() => choose(query), [query.v, query.seed, query.bot, query.owned]);
  const problem = choice.problem ?? client.problem;
  if (problem) return <ProblemPage title="This game cannot be played" message={problem} />;
  if (!client.value || !choice.value) return <main class="waiting">Heating the forge…</main>;
  return <Play client={client.value} choice={choice.value} />;
}
