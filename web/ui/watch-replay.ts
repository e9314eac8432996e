// The ways into the viewer. A file rides in the history entry, so that Back and Reload keep it.
import type { Replay } from '../../core/replay/replay.ts';
import { addressOf, go } from './address.ts';

export function watchFile(file: Blob): void {
  go(addressOf({ replay: '' }));
  history.replaceState({ file }, '');
}

export async function watchReplay(replay: Replay): Promise<void> {
  const { writeReplay } = await import('../../core/replay/file.ts');
  watchFile(new Blob([writeReplay(replay)]));
}

export function fileInHistory(): Blob | undefined {
  return history.state?.file;
}
