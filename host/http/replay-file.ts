// A stored game as a replay file. Its pictures and sounds follow from the store, a part at a time.
import type { Context } from 'hono';
import type { MatchDetail } from '../../core/api/matches.ts';
import { DEFAULT_HANDLING } from '../../core/engine/handling.ts';
import { LIMITS } from '../../core/limits.ts';
import type { PinnedStack } from '../../core/match/protocol.ts';
import { REPLAY_EXTENSION } from '../../core/replay/file.ts';
import type { Replay } from '../../core/replay/replay.ts';
import { assetHashesOf } from '../../core/stack/source.ts';
import type { AssetHead } from '../plugins/packed-assets.ts';
import type { StoredBoard } from '../store/boards.ts';
import type { StoredRun } from '../store/runs.ts';
import { inSlices } from '../store/slices.ts';
import { spend } from './limits.ts';
import type { Site } from './site.ts';

export const PACKING_LIMIT_MS = 30_000;
const BYTES_A_REPLAY = 4 * 2 ** 20;

const bytesOf = (log: string) => Uint8Array.from(Buffer.from(log, 'base64'));

async function pluginsOf({ store }: Site, pinned: PinnedStack['plugins']): Promise<Replay['plugins']> {
  return (await store.plugins.sourcesOf(pinned)).map(({ source, options }) => ({ source, options }));
}

export async function replayOfRun(site: Site, board: StoredBoard, run: StoredRun): Promise<Replay> {
  const { variant, hash, rulesVersion } = board;
  const { seed, handling, saved, frames, claim, log } = run;
  const plugins = await pluginsOf(site, board.plugins);
  return { variant, hash, rulesVersion, plugins, seed, handling, saved, frames, claim, log: bytesOf(log) };
}

/** `round` and `seat` count from 0. */
export async function replayOfSeat(site: Site, match: MatchDetail, round: number, seat: number): Promise<Replay> {
  const { rounds, stacks, rulesVersion } = match;
  const { frames, claim, log } = rounds[round].boards[seat];
  return {
    variant: stacks[seat].variant,
    hash: stacks[seat].hash,
    rulesVersion,
    plugins: await pluginsOf(site, stacks[seat].plugins),
    seed: rounds[round].seed,
    handling: DEFAULT_HANDLING,
    inRoom: true,
    seating: { seat, seats: stacks.length },
    frames,
    claim,
    log: bytesOf(log),
  };
}

/** In the file's order, as far as there is room. */
async function headsFor({ library }: Site, replay: Replay, room: number): Promise<AssetHead[]> {
  const heads: AssetHead[] = [];
  await inSlices(assetHashesOf(replay.plugins), async (hash) => {
    const head = await library.assets.head(hash);
    if (!head?.released || head.size > room) return;
    room -= head.size;
    heads.push(head);
  });
  return heads;
}

/** The whole file in memory, with at most `assetBytes` of pictures and sounds. */
export async function packReplay(site: Site, replay: Replay, assetBytes: number): Promise<Uint8Array> {
  const heads = await headsFor(site, replay, assetBytes);
  const start = await site.packer.run('writeReplayStart', { replay, heads }, PACKING_LIMIT_MS);
  return heads.length > 0 ? new Response(site.library.assets.stream(heads, start)).bytes() : start;
}

export async function sendReplay(site: Site, c: Context, replay: Replay, name: string): Promise<Response> {
  const heads = await headsFor(site, replay, LIMITS.replayAssetBytes);
  const assetBytes = heads.reduce((sum, { size }) => sum + size, 0);
  if (assetBytes >= BYTES_A_REPLAY) await spend(site, c, 'replays', Math.floor(assetBytes / BYTES_A_REPLAY));
  const start = await site.packer.run('writeReplayStart', { replay, heads }, PACKING_LIMIT_MS);
  const headers = {
    'Content-Type': 'application/octet-stream',
    'Content-Length': String(start.length + assetBytes),
    'Content-Disposition': `attachment; filename="${name}${REPLAY_EXTENSION}"`,
  };
  return c.body(heads.length > 0 ? site.library.assets.stream(heads, start) : start, 200, headers);
}
