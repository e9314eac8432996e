import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import * as check from '../../core/check.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import { addressOf, type Query } from '../app/address.ts';
import { titleOf } from '../app/format.ts';
import { useLoaded } from '../app/loading.ts';
import { ProblemPage } from '../app/problem.tsx';
import type { GameClient } from '../game/client.ts';
import { randomSeed, useGameChanges, useGameClient } from '../game/hooks.ts';
import { loadListings, loadStack } from '../game/server.ts';
import { getSettings } from '../settings/store.ts';
import { GameScreen } from './screen.tsx';

const COUNTDOWN_MS = 1500;

interface Choice {
  stack: Stack;
  title: string;
  /** Left out, each game has a new one. */
  seed?: number;
  bot: boolean;
}

async function choose({ v = '', seed, bot }: Query): Promise<Choice> {
  const listings = await loadListings();
  return {
    stack: await loadStack(v, listings),
    title: titleOf(v, listings),
    seed:
      seed === undefined
        ? undefined
        : check.whole(/^\d+$/.test(seed) ? Number(seed) : seed, 'The seed', 0, Number.MAX_SAFE_INTEGER),
    bot: bot !== undefined,
  };
}

function Play({ client, choice }: { client: GameClient; choice: Choice }): JSX.Element {
  const { stack, title, seed, bot } = choice;
  const start = (): void => {
    const { handling, countdown } = getSettings();
    const countdownMs = countdown && !bot ? COUNTDOWN_MS : 0;
    void client.start(stack, { seed: seed ?? randomSeed(), handling: bot ? {} : handling, bot, countdownMs });
  };
  useEffect(() => {
    start();
    document.title = `${title} · Minosmith`;
    return () => {
      document.title = 'Minosmith';
    };
  }, [choice]);
  useGameChanges(client);
  const { phase } = client;
  return (
    <main class="play">
      <div class="toolbar">
        <h1>{title}</h1>
        {bot && (
          <a class="button primary" href={addressOf({ v: stack.variant })}>
            Play it yourself
          </a>
        )}
        <a class="button" href={addressOf({ screen: 'lobby', v: stack.variant })}>
          Change
        </a>
        <button
          type="button"
          disabled={phase === 'over' || phase === 'failed'}
          onClick={() => (phase === 'paused' ? client.resume() : client.pause())}
        >
          {phase === 'paused' ? 'Resume' : 'Pause'}
        </button>
        <button type="button" onClick={start}>
          Restart
        </button>
      </div>
      <GameScreen client={client} onRestart={start} />
    </main>
  );
}

export function PlayPage({ query }: { query: Query }): JSX.Element {
  const client = useGameClient();
  const choice = useLoaded(() => choose(query), [query.v, query.seed, query.bot]);
  const problem = choice.problem ?? client.problem;
  if (problem) return <ProblemPage title="This game cannot be played" message={problem} />;
  if (!client.value || !choice.value) return <main class="waiting">Heating the forge…</main>;
  return <Play client={client.value} choice={choice.value} />;
}
