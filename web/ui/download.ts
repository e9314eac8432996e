import type { Replay } from '../../core/replay/replay.ts';

const PATIENCE_MS = 4000;

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** It is saved even if the server does not answer, and then throws to say what it lacks. */
export async function downloadReplay(replay: Replay): Promise<void> {
  const file = await (await import('./replay-file.ts')).replayFileOf(replay, PATIENCE_MS);
  if (file) download(file.name, file.content);
  if (file?.missing)
    throw new Error(`Saved without ${file.missing} of its pictures and sounds, which the server did not give.`);
}
