// Reads a replay file that anyone may have made. Every refusal says what is wrong with it.

import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { Inflate } from 'fflate';
import type { AssetFiles } from '../assets.ts';
import * as check from '../check.ts';
import { checkHandling } from '../engine/handling.ts';
import { RULES_VERSION } from '../engine/rules.ts';
import type { Result } from '../engine/state.ts';
import { type Fault, Refusal, type Values } from '../errors.ts';
import { checkDepth } from '../json.ts';
import { LIMITS } from '../limits.ts';
import { checkHash, checkSource } from '../stack/check-source.ts';
import type { OptionValues } from '../stack/manifest.ts';
import { assetHashesOf, hashBytes } from '../stack/source.ts';
import { checkSaved } from '../timeline/saved.ts';
import { checkSeed } from '../timeline/session.ts';
import { At, headCheck, MAGIC, REPLAY_VERSION } from './file.ts';
import type { Outcome, Replay } from './replay.ts';

const CHUNK = 4096;
const NEWLINE = 0x0a;

function startsWith(bytes: Uint8Array, start: Uint8Array): boolean {
  return start.every((byte, index) => bytes[index] === byte);
}

function altered(detail: string): Refusal {
  return new Refusal('damaged', { what: 'replay' }, `The replay has been altered or damaged: ${detail}`);
}

function newer(what: string, found: number, known: number): Refusal {
  return new Refusal(
    'other-version',
    { what, found, known },
    `The replay is of a newer version (${what} ${found}; this Minosmith reads up to ${known}). Upgrade to open it.`,
  );
}

function checkLength(file: Uint8Array, length: number): void {
  if (file.length >= length) return;
  throw new Refusal(
    'cut-short',
    { bytes: file.length, of: length },
    `The replay is cut short: it has ${file.length} of its ${length} bytes.`,
  );
}

function checkEnd(file: Uint8Array, length: number): void {
  checkLength(file, length);
  if (file.length > length) throw altered(`${file.length - length} bytes follow its end.`);
}

/** Gives the packed body. */
function unwrap(file: Uint8Array): Uint8Array {
  if (!startsWith(file, MAGIC.subarray(0, file.length))) {
    throw new Refusal(
      'wrong-format',
      { what: 'replay' },
      'This is not a Minosmith replay, or its first bytes have been altered.',
    );
  }
  if (file.length < At.body)
    throw new Refusal(
      'cut-short',
      { bytes: file.length },
      `The replay is cut short: it has only ${file.length} bytes.`,
    );
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const version = view.getUint16(At.version, true);
  if (version > REPLAY_VERSION) throw newer('format', version, REPLAY_VERSION);
  if (!startsWith(file.subarray(At.headCheck), headCheck(file))) throw altered('its head does not match its checksum.');
  if (version === 0) throw altered('there is no format version 0.');
  const length = At.body + view.getUint32(At.packedLength, true);
  checkLength(file, length);
  const packed = file.subarray(At.body, length);
  if (!startsWith(file.subarray(At.checksum), sha256(packed))) throw altered('it does not match its checksum.');
  return packed;
}

/** In small steps, so that a file made to unpack without end is stopped early. */
function unpack(packed: Uint8Array): Uint8Array {
  const chunks: Uint8Array[] = [];
  let length = 0;
  const inflater = new Inflate((chunk) => {
    length += chunk.length;
    chunks.push(chunk);
  });
  for (let at = 0; at < packed.length; at += CHUNK) {
    try {
      inflater.push(packed.subarray(at, at + CHUNK), at + CHUNK >= packed.length);
    } catch {
      throw altered('it cannot be unpacked.');
    }
    if (length > LIMITS.replayBytes)
      throw new Refusal(
        'over-limit',
        { what: 'replay-bytes', limit: LIMITS.replayBytes },
        'The replay unpacks to more than the limit of 32 MB.',
      );
  }
  return concatBytes(...chunks);
}

function checkFault(value: unknown, field: string): Fault {
  const given = check.record(value, field);
  checkDepth(given.values, `${field}.values`);
  const text = (each: unknown, at: string): string => check.text(each, at, LIMITS.sourceBytes);
  const count = (each: unknown, at: string): number => check.whole(each, at, 0, Number.MAX_SAFE_INTEGER);
  return {
    kind: check.oneOf(given.kind, `${field}.kind`, ['error', 'time', 'memory', 'stack']),
    // Minosmith 0.1 stored only the words.
    code: check.text(given.code ?? 'unknown', `${field}.code`),
    values: check.record(given.values ?? {}, `${field}.values`) as Values,
    reason: text(given.reason, `${field}.reason`),
    plugin: check.optional(given.plugin, `${field}.plugin`, text),
    hook: check.optional(given.hook, `${field}.hook`, text),
    frame: check.optional(given.frame, `${field}.frame`, count),
    file: text(given.file, `${field}.file`),
    line: check.optional(given.line, `${field}.line`, count),
    codeFrame: check.optional(given.codeFrame, `${field}.codeFrame`, text),
  };
}

function checkResult(value: unknown): Result {
  const { outcome, reason, fault } = check.record(value, 'claim.result');
  return {
    outcome: check.oneOf(outcome, 'claim.result.outcome', ['won', 'lost']),
    reason: check.text(reason, 'claim.result.reason'),
    ...(fault === undefined ? {} : { fault: checkFault(fault, 'claim.result.fault') }),
  };
}

function checkClaim(value: unknown): Outcome {
  const { stats, result, picture } = check.record(value, 'claim');
  const most = Number.MAX_SAFE_INTEGER;
  const entries = Object.entries(check.record(stats, 'claim.stats'));
  return {
    stats: Object.fromEntries(
      entries.map(([name, stat]) => [
        check.text(name, 'a name in claim.stats'),
        check.number(stat, 'each of claim.stats', -most, most),
      ]),
    ),
    result: result === null ? null : checkResult(result),
    picture: check.list(picture, 'claim.picture', LIMITS.maxRows, check.text),
  };
}

function checkHeader(value: unknown): Omit<Replay, 'log'> {
  const header = check.record(value, 'the header');
  if (typeof header.frames === 'number' && header.frames > LIMITS.replayFrames) {
    throw new Refusal(
      'over-limit',
      { what: 'replay-frames', limit: LIMITS.replayFrames },
      `frames is ${header.frames}, over the limit of 6 hours.`,
    );
  }
  return {
    variant: check.text(header.variant, 'variant', 1_000_000),
    hash: checkHash(header.hash, 'hash'),
    rulesVersion: check.whole(header.rulesVersion, 'rulesVersion', 1, RULES_VERSION),
    plugins: check.list(header.plugins, 'plugins', LIMITS.pluginsInStack, (each, field) => {
      const { source, options } = check.record(each, field);
      return {
        source: checkSource(source, `${field}.source`),
        options: check.record(options, `${field}.options`) as OptionValues,
      };
    }),
    seed: checkSeed(header.seed),
    handling: checkHandling(header.handling),
    ...(header.saved !== undefined && { saved: checkSaved(header.saved) }),
    ...(check.boolean(header.inRoom ?? false, 'inRoom') && { inRoom: true }),
    ...(header.seating !== undefined && { seating: checkSeating(header.seating) }),
    frames: check.whole(header.frames, 'frames', 0, LIMITS.replayFrames),
    claim: checkClaim(header.claim),
  };
}

function checkSeating(value: unknown): Replay['seating'] {
  const given = check.record(value, 'seating');
  const seats = check.whole(given.seats, 'seating.seats', 1, LIMITS.seats);
  return { seat: check.whole(given.seat, 'seating.seat', 0, seats - 1), seats };
}

function checkAssetList(value: unknown, { plugins }: Pick<Replay, 'plugins'>): [hash: string, length: number][] {
  const known = new Set(assetHashesOf(plugins));
  return check.list(value ?? [], 'assets', known.size, (each, field) => {
    const [hash, length] = check.list(each, field, 2, (part) => part);
    if (!known.delete(hash as string)) check.refuse(`${field}[0]`, "the hash of a plugin's picture or sound", hash);
    return [hash as string, check.whole(length, `${field}[1]`, 1, LIMITS.assetBytes)];
  });
}

/** They follow the body, as they are. Each is held to its hash, and none is decoded. */
function readAssets(file: Uint8Array, start: number, list: [hash: string, length: number][]): AssetFiles {
  checkEnd(
    file,
    list.reduce((end, [, length]) => end + length, start),
  );
  const assets = new Map<string, Uint8Array>();
  let at = start;
  for (const [hash, length] of list) {
    const bytes = new Uint8Array(file.subarray(at, at + length));
    if (hashBytes(bytes) !== hash) throw altered('a picture or a sound does not match its checksum.');
    assets.set(hash, bytes);
    at += length;
  }
  return assets;
}

function inHeader<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? altered(error.message) : error;
  }
}

export function readReplay(file: Uint8Array): Replay {
  const packed = unwrap(file);
  const body = unpack(packed);
  const end = body.indexOf(NEWLINE);
  let header: unknown;
  try {
    header = JSON.parse(new TextDecoder().decode(body.subarray(0, Math.max(0, end))));
  } catch {
    throw altered('its header is not JSON.');
  }
  // Before the other fields, which newer rules may have changed.
  const rules = check.isRecord(header) ? header.rulesVersion : undefined;
  if (typeof rules === 'number' && rules > RULES_VERSION) throw newer('rules', rules, RULES_VERSION);
  const fields = inHeader(() => checkHeader(header));
  const list = inHeader(() => checkAssetList(check.record(header, 'the header').assets, fields));
  const assets = readAssets(file, At.body + packed.length, list);
  return { ...fields, log: body.subarray(end + 1), ...(assets.size > 0 && { assets }) };
}
