import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Stack } from '../../core/stack/resolve.ts';
import type { GameClient } from '../game/client.ts';
import { Keeper } from '../pages/play/keeper.tsx';
import { Play } from '../pages/play/page.tsx';
import { useGameClient } from '../ui/game-hooks.ts';
import { useLoaded } from '../ui/loading.ts';
import { ProblemPage } from '../ui/problem.tsx';
import { mayKeepProgress } from '../ui/progress/may-keep.ts';
import { Results } from './bests-table.tsx';

/** In a frame, a game waits for a reader who has clicked beside it or has not scrolled to it. */
function usePauseInFrame(client: GameClient | undefined): void {
  useEffect(() => {
    if (!client || top === self) return;
    let isInView = true;
    const pause = (): void => client.pause();
    const observer = new IntersectionObserver((changes) => {
      isInView = changes[changes.length - 1].isIntersecting;
    });
    observer.observe(document.body);
    // A browser may give a frame that is out of view no animation frames.
    const timer = setInterval(() => isInView || pause(), 250);
    addEventListener('blur', pause);
    return () => {
      observer.disconnect();
      clearInterval(timer);
      removeEventListener('blur', pause);
    };
  }, [client]);
}

export function PlayPage({ stack, title }: { stack: Stack; title: string }): JSX.Element {
  const client = useGameClient();
  const choice = useLoaded(async () => {
    const keeper = mayKeepProgress(stack) ? await Keeper.open(stack) : undefined;
    return { stack, title, keeper, bot: false, unranked: '' };
  }, []);
  usePauseInFrame(client.value);
  const problem = choice.problem ?? client.problem;
  if (problem) return <ProblemPage title="This game cannot be played" message={problem} />;
  if (!client.value || !choice.value) return <main class="waiting">Heating the forge…</main>;
  return (
    <Play client={client.value} choice={choice.value}>
      <Results client={client.value} stack={stack} />
    </Play>
  );
}
