// Plays sound files, a few at a time.
import type { Asset } from '../../core/plugin-api.ts';
import { loadSound, soundIfReady } from './sound-files.ts';
import { speaker, wake } from './speaker.ts';
import { Stream } from './stream.ts';

interface Playing {
  sound: Asset;
  volume: number;
  pitch: number;
}

const MOST_VOICES = 24;
const MOST_STREAMS = 3;
/** A sound that comes later than this no longer belongs to what caused it. */
const LATEST_MS = 300;
/** The same sound twice within this time would only be louder. */
const TOGETHER_MS = 10;
/** The oldest first. */
const voices = new Map<AudioBufferSourceNode, Playing & { owner: object; at: number }>();
const streams = new Map<Stream, object>();
/** Who waits for each sound that is being loaded. */
const awaited = new Map<Asset, object>();

function stopVoice(source: AudioBufferSourceNode): void {
  voices.delete(source);
  source.stop();
}

function startVoice(owner: object, playing: Playing, buffer: AudioBuffer, output: AudioNode): void {
  const { sound, volume, pitch } = playing;
  const at = performance.now();
  const fresh = [...voices.values()].filter((voice) => at - voice.at < TOGETHER_MS);
  if (fresh.length === MOST_VOICES || fresh.some((voice) => voice.sound === sound && voice.pitch === pitch)) return;
  if (voices.size === MOST_VOICES) stopVoice([...voices.keys()][0]);
  const source = new AudioBufferSourceNode(output.context, { buffer, playbackRate: pitch });
  source.connect(new GainNode(output.context, { gain: volume })).connect(output);
  source.onended = () => voices.delete(source);
  source.start();
  voices.set(source, { ...playing, owner, at });
}

function startStream(owner: object, playing: Playing, output: AudioNode): void {
  const free = [...streams.keys()].find(({ isFree }) => isFree);
  if (!free && streams.size === MOST_STREAMS) return;
  const stream = free ?? new Stream(output);
  streams.set(stream, owner);
  stream.open(playing.sound, playing);
}

/** false if the file is not there yet, or cannot be decoded. */
export function playIfReady(owner: object, playing: Playing): boolean {
  const output = speaker('volume');
  if (!output) return true;
  const file = soundIfReady(playing.sound);
  if (!file) void loadSound(playing.sound);
  if (!file || file === 'broken') return false;
  wake();
  if (file === 'long') startStream(owner, playing, output);
  else startVoice(owner, playing, file, output);
  return true;
}

/** Waits a moment for a file that is not there yet. */
export function playSound(owner: object, playing: Playing): void {
  const { sound } = playing;
  if (playIfReady(owner, playing) || awaited.has(sound)) return;
  const asked = performance.now();
  awaited.set(sound, owner);
  void loadSound(sound).then((file) => {
    if (awaited.delete(sound) && file && performance.now() - asked < LATEST_MS) playIfReady(owner, playing);
  });
}

/** Of `owner`, or of everyone. */
export function stopSounds(owner?: object): void {
  const isMeant = (each: object): boolean => owner === undefined || each === owner;
  for (const [source, voice] of voices) if (isMeant(voice.owner)) stopVoice(source);
  for (const [stream, each] of streams) if (isMeant(each)) stream.close();
  for (const [sound, each] of awaited) if (isMeant(each)) awaited.delete(sound);
}

// A sound may last for minutes, and must not go on behind a dialog that is there to turn it off.
document.addEventListener('opendialog', () => stopSounds());
document.addEventListener('visibilitychange', () => document.hidden && stopSounds());
