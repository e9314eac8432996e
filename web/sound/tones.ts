// Short sounds that are made from oscillators.
import { speaker, wake } from './speaker.ts';

export type Note = [hertz: number, seconds: number, loudness: number, wave?: OscillatorType, delay?: number];

const MOST_VOICES = 12;
const MOST_NOTES = 16;
const MOST_RECORDINGS = 96;
/** In seconds, both. */
const LONGEST_RECORDING = 1;
const ATTACK = 0.003;
/** Nothing, for a sound that is being recorded. */
const recordings = new Map<string, AudioBuffer | undefined>();
/** When each sound that is playing will end. */
let endings: number[] = [];

function lengthOf(notes: readonly Note[]): number {
  return Math.max(...notes.map(([, seconds, , , delay = 0]) => delay + ATTACK + seconds));
}

function strike(notes: readonly Note[], output: AudioNode): void {
  const { context } = output;
  for (const [frequency, seconds, loudness, type = 'sine', delay = 0] of notes) {
    const start = context.currentTime + delay;
    const end = start + ATTACK + seconds;
    const oscillator = new OscillatorNode(context, { frequency, type });
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + ATTACK);
    envelope.gain.exponentialRampToValueAtTime(loudness * 0.005, end);
    oscillator.connect(envelope).connect(output);
    oscillator.start(start);
    oscillator.stop(end);
  }
}

/** A sound is made live the first time, and recorded meanwhile: a recording costs a frame far less to start. */
function play(notes: readonly Note[], output: AudioNode): void {
  const { context } = output;
  const key = notes.join();
  const buffer = recordings.get(key);
  if (buffer) {
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(output);
    source.start();
    return;
  }
  strike(notes, output);
  const seconds = lengthOf(notes);
  if (recordings.has(key) || recordings.size === MOST_RECORDINGS || seconds > LONGEST_RECORDING) return;
  recordings.set(key, undefined);
  const studio = new OfflineAudioContext(1, Math.ceil(seconds * context.sampleRate), context.sampleRate);
  strike(notes, studio.destination);
  void studio.startRendering().then((recording) => recordings.set(key, recording));
}

export function playNotes(all: readonly Note[]): void {
  const output = all.length > 0 && speaker('volume');
  if (!output) return;
  const notes = all.slice(-MOST_NOTES);
  const now = performance.now();
  endings = endings.filter((ending) => ending > now);
  if (endings.length === MOST_VOICES) return;
  endings.push(now + 1000 * lengthOf(notes));
  wake();
  play(notes, output);
}
