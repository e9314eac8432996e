// The replay file. docs/replays.md gives the layout.
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { deflateSync } from 'fflate';
import { Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { assetHashesOf } from '../stack/source.ts';
import type { Replay } from './replay.ts';

/** A replay whose plugins have no pictures or sounds is written as version 1, which every release reads. */
export const REPLAY_VERSION = 2;
/** Of a file whose body cannot be packed at all. */
export const LARGEST_REPLAY: number = 2 * LIMITS.replayBytes + LIMITS.replayAssetBytes;
export const REPLAY_EXTENSION = '.replay';
export const MAGIC: Uint8Array = new TextEncoder().encode('MINOSMITH\n');

/** Byte offsets. Numbers are little-endian. */
export enum At {
  version = 10,
  packedLength = 12,
  headCheck = 16,
  checksum = 20,
  body = 52,
}

/** Tells a length that was altered from a file that was cut short. */
export function headCheck(file: Uint8Array): Uint8Array {
  return sha256(file.subarray(0, At.headCheck)).subarray(0, At.checksum - At.headCheck);
}

/** Puts the head in front of a deflated body. */
export function wrapBody(packed: Uint8Array, version = 1): Uint8Array<ArrayBuffer> {
  const file = new Uint8Array(At.body + packed.length);
  const view = new DataView(file.buffer);
  file.set(MAGIC);
  view.setUint16(At.version, version, true);
  view.setUint32(At.packedLength, packed.length, true);
  file.set(headCheck(file), At.headCheck);
  file.set(sha256(packed), At.checksum);
  file.set(packed, At.body);
  return file;
}

/** Those that are at hand, as far as there is room. */
function assetsToWrite({ plugins, assets }: Replay): [hash: string, bytes: Uint8Array][] {
  let room: number = LIMITS.replayAssetBytes;
  return assetHashesOf(plugins).flatMap((hash) => {
    const bytes = assets?.get(hash);
    if (!bytes || bytes.length > room) return [];
    room -= bytes.length;
    return [[hash, bytes]];
  });
}

/** The file up to its pictures and sounds, which must follow in this order. */
export function writeReplayStart(replay: Replay, assets: [hash: string, length: number][]): Uint8Array<ArrayBuffer> {
  const { log, assets: _, ...fields } = replay;
  const version = assetHashesOf(replay.plugins).length > 0 ? 2 : 1;
  const header = version === 1 ? fields : { ...fields, assets };
  if (header.frames > LIMITS.replayFrames)
    throw new Refusal(
      'over-limit',
      { what: 'replay-frames', limit: LIMITS.replayFrames },
      'This game is longer than a replay may be: the limit is 6 hours.',
    );
  const json = new TextEncoder().encode(`${JSON.stringify(header)}\n`);
  if (json.length + log.length > LIMITS.replayBytes)
    throw new Refusal(
      'over-limit',
      { what: 'replay-bytes', limit: LIMITS.replayBytes },
      'This game is larger than a replay may be: the limit is 32 MB.',
    );
  const body = new Uint8Array(json.length + log.length);
  body.set(json);
  body.set(log, json.length);
  return wrapBody(deflateSync(body, { level: 9 }), version);
}

export function writeReplay(replay: Replay): Uint8Array<ArrayBuffer> {
  const assets = assetsToWrite(replay);
  const start = writeReplayStart(
    replay,
    assets.map(([hash, { length }]) => [hash, length]),
  );
  return concatBytes(start, ...assets.map(([, bytes]) => bytes)) as Uint8Array<ArrayBuffer>;
}
