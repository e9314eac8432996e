import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { GameClient } from '../../game/client.ts';
import { markFirstFrame } from '../../game/quiet.ts';
import { getSettings } from '../../settings/store.ts';
import { useAccount } from '../../ui/account/account.ts';
import { addressOf, type Query, shownGame } from '../../ui/address.ts';
import { randomSeed, useGameClient, usePhaseChanges } from '../../ui/game-hooks.ts';
import { useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { recentVariants } from '../../ui/picker/remembered.ts';
import { ProblemPage } from '../../ui/problem.tsx';
import { GameScreen } from '../../ui/screen/screen.tsx';
import { type Choice, choose } from './choice.ts';
import { LazyLastResult, LazyResults, useResultsSoon } from './lazy-results.tsx';
import { useRestart } from './newest.ts';
import { useRanked } from './ranked.ts';

const COUNTDOWN_MS = 1500;

interface PlayProps {
  client: GameClient;
  choice: Choice;
  /** Shown after a game, in place of the leaderboard. */
  children?: ComponentChildren;
  /** Shown beside the game. */
  beside?: ComponentChildren;
}

export function Play({ client, choice: first, children, beside }: PlayProps): JSX.Element {
  const [renewed, setRenewed] = useState<{ first: Choice; choice: Choice }>();
  const choice = renewed?.first === first ? renewed.choice : first;
  const { stack, title, seed, bot, keeper, daily, from } = choice;
  const { site } = useAccount();
  const ranked = useRanked(client, choice);
  const { entry } = ranked;
  const start = (): void =>
    void ranked.start((drawn = seed ?? randomSeed(), saved = choice.saved) => {
      const { handling, countdown } = getSettings();
      const countdownMs = countdown && !bot ? COUNTDOWN_MS : 0;
      void client.start(stack, { seed: drawn, handling: bot ? {} : handling, saved, bot, countdownMs });
    });
  const showResult = (): void => void ranked.showResult(start);
  useEffect(renewed?.first !== first && shownGame() === ranked.resultName ? showResult : start, [choice]);
  useEffect(() => void (bot || import.meta.exported || recentVariants().add(stack.variant)), [first]);
  const restart = useRestart(client, choice, start, (newer) => setRenewed({ first, choice: newer }), ranked.unrank);
  useTitle(title);
  usePhaseChanges(client);
  const { phase } = client;
  useEffect(() => {
    if (phase !== 'opening') markFirstFrame();
  }, [phase]);
  useResultsSoon(phase === 'running' && !children);
  const game = (
    <GameScreen
      client={client}
      onRestart={restart}
      whilePaused={<LazyLastResult name={ranked.resultName} client={client} onOpen={showResult} />}
    >
      {children ?? <LazyResults entry={entry} stack={stack} daily={daily} />}
    </GameScreen>
  );
  return (
    <main class={beside ? 'play' : 'play solo'}>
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
          <a class="button" href={from ?? addressOf({ screen: 'lobby', v: stack.variant })}>
            {from ? 'Board' : 'Change'}
          </a>
        )}
        {keeper && <keeper.Reset client={client} restart={start} />}
        <button type="button" onClick={restart}>
          Restart
        </button>
        <button
          type="button"
          class="pause"
          disabled={phase === 'over' || phase === 'failed'}
          onClick={() => (phase === 'paused' ? client.resume() : client.pause())}
        >
          {phase === 'paused' ? 'Resume' : 'Pause'}
        </button>
      </div>
      {beside ? (
        <div class="abreast">
          {game}
          {beside}
        </div>
      ) : (
        game
      )}
    </main>
  );
}

/** Plays what `choose` gives, and asks it again when `inputs` change. */
export function Loading({ choose, inputs }: { choose(): Promise<Choice>; inputs: unknown[] }): JSX.Element {
  const client = useGameClient();
  const choice = useLoaded(choose, inputs);
  const problem = choice.problem ?? client.problem;
  if (problem) return <ProblemPage title="This game cannot be played" message={problem} />;
  if (!client.value || !choice.value) return <main class="waiting">Heating the forge…</main>;
  return <Play client={client.value} choice={choice.value} />;
}

export function PlayPage({ query }: { query: Query }): JSX.Element {
  return <Loading choose={() => choose(query)} inputs={[query.v, query.seed, query.bot, query.owned]} />;
}
