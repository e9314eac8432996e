// This page's place in a queue, for as long as it is shown.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Search } from '../../../core/api/quick-play.ts';
import { messageOf } from '../../../core/errors.ts';
import { ApiError, ask, PATIENCE, statusOf } from '../../game/api.ts';
import { inTurn } from '../../ui/account/account.ts';

const POLL_MS = 1000;
/** A tab that is out of sight for longer gives up its search until it is seen, or its player would lose a match unawares. */
const UNSEEN_MS = 30_000;
/** After a match that did not start, the bot is on offer for this long before another opponent can be found. */
const REST_MS = 8000;

export interface Searching {
  /** As the server last told it. */
  search?: Search;
  /** No opponent is looked for just now, so that the player can take the bot. */
  isResting?: boolean;
  /** Why the server gives no answer. The page goes on asking. */
  trouble?: string;
  /** Why the search has ended. */
  refusal?: ApiError;
}

function isFinal(error: unknown): error is ApiError {
  const status = statusOf(error);
  return status >= 400 && status < 500 && status !== 429;
}

function untilSeen(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { signal, once: true }));
}

function cancel({ id }: Search): void {
  // It has to outlive a page that is closing.
  fetch(`api/quick/${id}`, { method: 'DELETE', keepalive: true }).catch(() => {});
}

async function follow(
  request: { queue?: string; resume: boolean },
  signal: AbortSignal,
  tell: (searching: Searching) => void,
): Promise<void> {
  let search: Search | undefined;
  let seenAt = performance.now();
  const stop = (): void => search && cancel(search);
  signal.addEventListener('abort', stop);
  addEventListener('pagehide', stop, { signal });
  while (!signal.aborted && !search?.room) {
    let pauseMs = POLL_MS;
    try {
      const isResumed: boolean = !search && request.resume;
      search = await (search
        ? ask<Search>('GET', `api/quick/${search.id}`)
        : inTurn(() => ask<Search>('POST', 'api/quick', request, PATIENCE)));
      if (signal.aborted) return stop();
      const isResting = isResumed && search.botLevel !== null && !search.room;
      if (isResting) pauseMs = REST_MS;
      tell({ search, isResting });
    } catch (error) {
      if (signal.aborted) return;
      if (search && statusOf(error) === 404) search = undefined;
      else if (isFinal(error)) return tell({ refusal: error });
      else tell({ search, trouble: messageOf(error) });
      if (error instanceof ApiError) pauseMs = Math.max(pauseMs, error.retryAfterMs);
    }
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    if (document.hidden && performance.now() - seenAt > UNSEEN_MS && !signal.aborted && !search?.room) {
      stop();
      await untilSeen(signal);
    }
    if (!document.hidden) seenAt = performance.now();
  }
}

/** With no `queue`, the server chooses. `resume` counts only for the first search, which goes on from an earlier wait. */
export function useSearch(queue: string | undefined, isWanted: boolean, resume: boolean): Searching {
  const [searching, setSearching] = useState<Searching>({});
  const resumes = useRef(resume);
  useEffect(() => {
    setSearching({});
    if (!isWanted) return;
    const controller = new AbortController();
    void follow({ queue, resume: resumes.current }, controller.signal, setSearching);
    resumes.current = false;
    return () => controller.abort();
  }, [queue, isWanted]);
  return searching;
}
