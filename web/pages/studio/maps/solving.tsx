// The author plays the map, as the very plugin that would be published.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { messageOf } from '../../../../core/errors.ts';
import type { PluginSource } from '../../../../core/stack/source.ts';
import type { GameClient } from '../../../game/client.ts';
import type { Listings } from '../../../game/listings.ts';
import { loadStack } from '../../../game/server.ts';
import type { WorkerClient } from '../../../game/worker-client.ts';
import { getSettings } from '../../../settings/store.ts';
import { randomSeed, useGameClient, usePhaseChanges } from '../../../ui/game-hooks.ts';
import { Problem } from '../../../ui/problem.tsx';
import { GameScreen } from '../../../ui/screen/screen.tsx';

interface Props {
  name: string;
  /** Read once. */
  source: PluginSource;
  compiler: WorkerClient;
  listings: Listings;
  onSolved(): void;
  onEdit(): void;
  /** Offered once it is solved. */
  children: ComponentChildren;
}

function Attempt({
  client,
  name,
  source,
  compiler,
  listings,
  onSolved,
  onEdit,
  children,
}: Props & { client: GameClient }) {
  usePhaseChanges(client);
  const start = async (): Promise<void> => {
    let { stack } = client;
    if (!stack) {
      const built = await compiler.call('build', source);
      if ('message' in built) return client.fail(built.message);
      stack = await loadStack(built.plugin.manifest.id, listings, [built.plugin]);
    }
    const { handling, countdown } = getSettings();
    await client.start(stack, { seed: randomSeed(), handling, countdownMs: countdown ? 900 : 0 });
  };
  const restart = (): void => void start().catch((error) => client.fail(messageOf(error)));
  const isWon = client.phase === 'over' && client.view?.result?.outcome === 'won';
  useEffect(restart, []);
  useEffect(() => void (isWon && onSolved()), [isWon]);
  const ending = (
    <div class="veil">
      <section class="banner" aria-label="Game status">
        <div role="alert">
          <h2>Solved</h2>
          <p class="muted">It can be won, so it can be published.</p>
        </div>
        <div class="row">
          {children}
          <button type="button" onClick={onEdit}>
            Go on editing
          </button>
        </div>
      </section>
    </div>
  );
  return (
    <>
      <div class="toolbar">
        <h1>
          <bdi>{name}</bdi>
        </h1>
        <button type="button" onClick={restart}>
          Restart
        </button>
        <button type="button" onClick={onEdit}>
          Edit
        </button>
      </div>
      <GameScreen client={client} onRestart={restart} ending={isWon ? ending : undefined} />
    </>
  );
}

export function Solving(props: Props): JSX.Element {
  const { value: client, problem } = useGameClient();
  return (
    <main class="play">
      {problem && <Problem message={problem} />}
      {client && <Attempt client={client} {...props} />}
    </main>
  );
}
