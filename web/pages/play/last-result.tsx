// The last result of each game is kept, so that Back, a reload and a restart by mistake do not lose it.
import type { JSX } from 'preact';
import type { Replay } from '../../../core/replay/replay.ts';
import { ask } from '../../game/api.ts';
import type { GameClient } from '../../game/client.ts';
import { loadAccount } from '../../ui/account/account.ts';
import { keepGame, keptGame, momentOf, setupOf } from '../../ui/kept-games.ts';
import { useLoaded } from '../../ui/loading.ts';
import { fates, submitRun } from '../../ui/scores/outbox.ts';
import type { Choice } from './choice.ts';
import type { Entry } from './ranked.ts';
import { isOurs } from './tickets.ts';

/** A game that has lasted longer is worth more than a look at the last one. */
const YOUNG_FRAMES = 30 * 60;

export function keepResult(name: string, entry: Entry, { seed, handling, saved, log, frames }: Replay): void {
  // A game can end while trying to leave its last frame.
  keepGame({ name, entry, saved, now: momentOf(seed, handling, { log, frame: frames + 1 }) });
}

/** Another player may have signed in since. Only the server knows whether they took over a guest's runs. */
async function isOwn(entry: Entry = ''): Promise<boolean> {
  if (typeof entry === 'string' || isOurs(entry)) return true;
  return ask('GET', `api/runs/${entry.id}`).then(
    () => true,
    () => false,
  );
}

/** Puts the game that was kept in `client`, and gives its entry. Nothing if there is none, or it no longer ends. */
export async function openResult(name: string, client: GameClient, { stack }: Choice): Promise<Entry | undefined> {
  const { now, saved, entry = '' } = keptGame(name) ?? {};
  if (!now) return undefined;
  const { from, ...setup } = setupOf(now);
  const round = client.round + 1;
  await client.start(stack, { ...setup, saved, mode: { kind: 'result', from }, paused: true });
  if (client.round !== round || client.phase !== 'over') return undefined;
  if (typeof entry === 'string') return entry;
  const replay = await client.replay();
  // After a reload the game is shown before the server has said who is playing.
  if (!fates.value[entry.id]) await loadAccount();
  if (!(await isOwn(entry))) return undefined;
  // The server answers a run that it has already with the same verdict.
  if (!fates.value[entry.id]) submitRun(entry, replay);
  return entry;
}

export function LastResult(props: { name: string; client: GameClient; onOpen(): void }): JSX.Element | null {
  const { name, client, onOpen } = props;
  const kept = keptGame(name);
  const isOffered = useLoaded(async () => kept !== undefined && isOwn(kept.entry), [name, kept?.at]).value;
  if ((client.view?.frame ?? 0) > YOUNG_FRAMES || !isOffered) return null;
  return (
    <button type="button" onClick={onOpen}>
      Last result
    </button>
  );
}
