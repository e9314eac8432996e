import type { Replay } from '../../core/replay/replay.ts';
import { PATIENCE, UNREACHABLE } from '../game/api.ts';
import { lookForUpgrade } from '../game/upgrade.ts';
import type { ReplayFile } from './replay-file.ts';

const PATIENCE_MS = 4000;

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `patienceMs` is for its pictures and sounds. The code that writes it may have to be fetched too. */
export async function replayFileOf(replay: Replay, patienceMs: number): Promise<ReplayFile> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE.limitMs));
  const code = await Promise.race([import('./replay-file.ts').catch(() => void lookForUpgrade()), late]);
  if (!code) throw new Error(UNREACHABLE.error);
  return code.writeReplayFile(replay, patienceMs);
}

/** It is saved even if the server does not answer, and then throws to say what it lacks. */
export async function downloadReplay(replay: Replay): Promise<void> {
  const file = await replayFileOf(replay, PATIENCE_MS);
  download(file.name, file.content);
  if (file.missing)
    throw new Error(`Saved without ${file.missing} of its pictures and sounds, which the server did not give.`);
}
