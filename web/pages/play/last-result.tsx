// The last result of each game is kept, so that Back, a reload and a restart by mistake do not lose it.
import type { JSX } from 'preact';
import type { Replay } from '../../../core/replay/replay.ts';
import type { GameClient } from '../../game/client.ts';
import { keepGame, keptGame, momentOf, setupOf } from '../../ui/kept-games.ts';
import { fates, submitRun } from '../../ui/scores/outbox.ts';
import type { Choice } from './choice.ts';
import type { Entry } from './ranked.ts';

/** A game that has lasted longer is worth more than a look at the last one. */
const YOUNG_FRAMES = 30 * 60;

export function keepResult(name: string, entry: Entry, { seed, handling, saved, log, frames }: Replay): void {
  // A game can end while trying to leave its last frame.
  keepGame({ name, entry, saved, now: momentOf(seed, handling, { log, frame: frames + 1 }) });
}

/** Puts the game that was kept in `client`, and gives its entry. Nothing if there is none, or it no longer ends. */
export async function openResult(name: string, client: GameClient, { stack }: Choice): Promise<Entry | undefined> {
  const { now, saved, entry = '' } = keptGame(name) ?? {};
  if (!now) return undefined;
  const { from, ...setup } = setupOf(now);
  const round = client.round + 1;
  await client.start(stack, { ...setup, saved, mode: { kind: 'result', from }, paused: true });
  if (client.round !== round || client.phase !== 'over') return undefined;
  // The server answers a run that it has already with the same verdict.
  if (typeof entry !== 'string' && !fates.value[entry.id]) submitRun(entry, await client.replay());
  return entry;
}

export function LastResult(props: { name: string; client: GameClient; onOpen(): void }): JSX.Element | null {
  const { name, client, onOpen } = props;
  if ((client.view?.frame ?? 0) > YOUNG_FRAMES || !keptGame(name)) return null;
  return (
    <button type="button" onClick={onOpen}>
      Last result
    </button>
  );
}
