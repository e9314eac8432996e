// The ways into the viewer. A file rides in the history entry, so that Back and Reload keep it.
import type { Replay } from '../../core/replay/replay.ts';
import { addressOf, go } from './address.ts';
import { replayFileOf } from './download.ts';

/** The viewer asks the server for any picture or sound that the file lacks. */
const PATIENCE_MS = 300;

export function watchFile(file: Blob): void {
  go(addressOf({ replay: '' }));
  history.replaceState({ file }, '');
}

export async function watchReplay(replay: Replay): Promise<void> {
  const { href } = location;
  const file = await replayFileOf(replay, PATIENCE_MS);
  if (location.href === href) watchFile(new Blob([file.content]));
}

export function fileInHistory(): Blob | undefined {
  return history.state?.file;
}
