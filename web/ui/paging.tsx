import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ask } from '../game/api.ts';
import { type Loaded, useLoaded } from './loading.ts';
import { Act } from './parts.tsx';

export interface Paged<T> extends Loaded<T[]> {
  /** The button for the next page, while there is one. */
  more: JSX.Element | null;
}

/** The pages of a list. It starts again from the first when `path` or `revision` changes. */
export function usePages<T extends { next: string | null }>(path: string, revision?: unknown): Paged<T> {
  const { value: first, problem } = useLoaded(() => ask<T>('GET', path), [path, revision]);
  const [fetched, setFetched] = useState<T[]>([]);
  if (!first) return { problem, more: null };
  const pages = fetched[0] === first ? fetched : [first];
  const { next } = pages[pages.length - 1];
  const fetchNext = async (): Promise<void> => {
    const after = `${path.includes('?') ? '&' : '?'}after=${encodeURIComponent(String(next))}`;
    setFetched([...pages, await ask<T>('GET', path + after)]);
  };
  const more = (
    <div class="row">
      <Act onAct={fetchNext}>Show more</Act>
    </div>
  );
  return { value: pages, more: next === null ? null : more };
}
