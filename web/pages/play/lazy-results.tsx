// The play page has a budget, so what follows a game is fetched while the first one is played.
import type { ComponentProps, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useLoaded } from '../../ui/loading.ts';
import type { LastResult, Results } from './results.tsx';

const FETCH_AFTER_MS = 3000;

export const loadResults = () => import('./results.tsx');

export function useResultsSoon(isPlaying: boolean): void {
  useEffect(() => {
    const timer = isPlaying ? setTimeout(() => loadResults().catch(() => {}), FETCH_AFTER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying]);
}

export function LazyResults(props: ComponentProps<typeof Results>): JSX.Element | null {
  const { value: code, problem } = useLoaded(loadResults, []);
  if (code) return <code.Results {...props} />;
  if (!problem || typeof props.entry === 'string') return null;
  return <p class="muted">The board cannot be shown. Your run is sent as soon as the server can be reached.</p>;
}

export function LazyLastResult(props: ComponentProps<typeof LastResult>): JSX.Element | undefined {
  const { value: code } = useLoaded(loadResults, []);
  return code && <code.LastResult {...props} />;
}
