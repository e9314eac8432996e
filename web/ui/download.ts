import type { Replay } from '../../core/replay/replay.ts';

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function downloadReplay(replay: Replay): Promise<void> {
  const { REPLAY_EXTENSION, writeReplay } = await import('../../core/replay/file.ts');
  const name = replay.variant.replace(/[^\w+-]+/g, '-').slice(0, 60);
  download(`${name}-${replay.seed}${REPLAY_EXTENSION}`, writeReplay(replay));
}
