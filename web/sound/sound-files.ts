// Sound files made ready to play. Short ones are decoded and kept within a budget, and the others are left to stream.
import { hashOfAsset } from '../../core/assets.ts';
import type { Asset } from '../../core/plugin-api.ts';
import { loadAsset } from '../assets/files.ts';
import { mostSamplesIn, SAMPLE_RATE } from './decoded-size.ts';

export type SoundFile = AudioBuffer | 'long' | 'broken';

/** A sample takes 4 bytes, so this is 64 MB. It bounds all that is kept, and also any one decoding. */
const MOST_SAMPLES = 16 * 1024 * 1024;
const LONGEST_KEPT = MOST_SAMPLES / 8;
const RETRY_MS = 5000;
/** By hash, with the one that was played last at the end. */
const files = new Map<string, SoundFile>();
const pending = new Map<string, Promise<SoundFile | undefined>>();
let keptSamples = 0;
let decoding: Promise<unknown> = Promise.resolve();

function samplesOf(file: SoundFile | undefined): number {
  return typeof file === 'object' ? file.length * file.numberOfChannels : 0;
}

/** A file of floats may hold any number, and one that is not finite would silence the limiter for good. */
function clamp(buffer: AudioBuffer): void {
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    const samples = buffer.getChannelData(channel);
    for (let n = 0; n < samples.length; n++) if (!(Math.abs(samples[n]) <= 1)) samples[n] = Math.sign(samples[n]) || 0;
  }
}

async function decode(blob: Blob): Promise<SoundFile> {
  const bytes = await blob.arrayBuffer();
  if (mostSamplesIn(bytes) > MOST_SAMPLES) return 'long';
  // Unlike the speaker, this needs no click first.
  const buffer = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes);
  if (samplesOf(buffer) > LONGEST_KEPT) return 'long';
  clamp(buffer);
  return buffer;
}

function keep(hash: string, file: SoundFile): void {
  files.set(hash, file);
  keptSamples += samplesOf(file);
  for (const [oldHash, old] of files) {
    if (keptSamples <= MOST_SAMPLES) break;
    keptSamples -= samplesOf(old);
    if (typeof old === 'object') files.delete(oldHash);
  }
}

async function fetchAndDecode(hash: string): Promise<SoundFile | undefined> {
  const blob = await loadAsset(hash);
  if (!blob) {
    // A sound that is played in every frame must not ask the server in every frame.
    setTimeout(() => pending.delete(hash), RETRY_MS);
    return undefined;
  }
  const turn = decoding.then(() => decode(blob)).catch(() => 'broken' as const);
  decoding = turn;
  const file = await turn;
  keep(hash, file);
  pending.delete(hash);
  return file;
}

/** undefined if it cannot be fetched now. */
export async function loadSound(sound: Asset): Promise<SoundFile | undefined> {
  const hash = hashOfAsset(sound);
  if (!files.has(hash) && !pending.has(hash)) pending.set(hash, fetchAndDecode(hash));
  return files.get(hash) ?? pending.get(hash);
}

/** That a long file cannot be decoded shows only when it is streamed. */
export function markBroken(sound: Asset): void {
  const hash = hashOfAsset(sound);
  if (files.get(hash) === 'long') files.set(hash, 'broken');
}

export function soundIfReady(sound: Asset): SoundFile | undefined {
  const hash = hashOfAsset(sound);
  const file = files.get(hash);
  if (file && files.delete(hash)) files.set(hash, file);
  return file;
}

/**
 * In order, and two at a time: a browser has few connections to a server, and the game needs some.
 * Once the budget is nearly spent the rest are only fetched, as they would push out the first.
 */
export async function prepareSounds(sounds: readonly Asset[]): Promise<void> {
  const waiting = [...sounds];
  let samples = 0;
  const work = async (): Promise<void> => {
    for (let sound = waiting.shift(); sound; sound = waiting.shift()) {
      if (samples > MOST_SAMPLES - 2 * LONGEST_KEPT) await loadAsset(hashOfAsset(sound));
      else samples = samplesOf(await loadSound(sound)) + samples;
    }
  };
  await Promise.all([work(), work()]);
}
