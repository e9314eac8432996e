// A game as a file, with its pictures and sounds. The play page fetches this module only when it is needed.
import { REPLAY_EXTENSION, writeReplay } from '../../core/replay/file.ts';
import type { Replay } from '../../core/replay/replay.ts';
import { assetHashesOf } from '../../core/stack/source.ts';
import { gatherAssets } from '../assets/gather.ts';

export interface ReplayFile {
  name: string;
  content: Uint8Array<ArrayBuffer>;
  /** How many pictures and sounds could not be had. */
  missing: number;
}

export async function writeReplayFile(replay: Replay, patienceMs: number): Promise<ReplayFile> {
  const wanted = assetHashesOf(replay.plugins).filter((hash) => !replay.assets?.has(hash));
  const found = await gatherAssets(wanted, patienceMs);
  return {
    name: `${replay.variant.replace(/[^\w+-]+/g, '-').slice(0, 60)}-${replay.seed}${REPLAY_EXTENSION}`,
    content: writeReplay({ ...replay, assets: new Map([...(replay.assets ?? []), ...found]) }),
    missing: wanted.length - found.size,
  };
}
