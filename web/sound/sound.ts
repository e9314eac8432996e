// Every sound is made here from oscillators: a small hammer on an anvil, mostly.
import type { Effect } from '../../core/engine/effects.ts';
import { getSettings } from '../settings/store.ts';

export type Note = [hertz: number, seconds: number, loudness: number, wave?: OscillatorType, delay?: number];

const MOST_VOICES = 12;
const MOST_NOTES = 16;
const MOST_RECORDINGS = 96;
/** In seconds, both. */
const LONGEST_RECORDING = 1;
const ATTACK = 0.003;
const SCALE = [0, 3, 5, 7, 10, 12, 15, 17, 19, 22, 24];
/** Nothing, for a sound that is being recorded. */
const recordings = new Map<string, AudioBuffer | undefined>();
let speaker: { audio: AudioContext; output: GainNode; volume: number } | undefined;
/** When each sound that is playing will end. */
let endings: number[] = [];

/** The second partial is out of tune with the first, as struck metal's is. */
function ring(step: number, delay = 0): Note[] {
  const hertz = 440 * 2 ** (SCALE[Math.min(step, SCALE.length - 1)] / 12);
  return [
    [hertz, 0.45, 0.3, 'sine', delay],
    [hertz * 2.76, 0.16, 0.1, 'sine', delay],
  ];
}

export const FANFARES: Record<'won' | 'lost' | 'count', Note[]> = {
  won: [0, 2, 3, 5, 8].flatMap((step, i) => ring(step, i * 0.09)),
  lost: [220, 185, 147].map((hertz, i): Note => [hertz, 0.4, 0.3, 'triangle', i * 0.13]),
  count: [[660, 0.08, 0.2]],
};

function notesOfOne(effect: Effect, combo: number): Note[] {
  switch (effect.type) {
    case 'move':
      return [[300, 0.025, 0.08, 'triangle']];
    case 'rotate':
      return [[520, 0.04, 0.1, 'triangle']];
    case 'hold':
      return [[392, 0.09, 0.14]];
    case 'hardDrop':
      return [[82, 0.13, 0.5, 'triangle']];
    case 'lock':
      return effect.spin === 'none' ? [[165, 0.05, 0.25, 'triangle']] : ring(8);
    case 'score': {
      const strikes = effect.removed.length === 0 ? 0 : Math.min(4, Math.max(1, effect.rows.length));
      const first = Math.max(0, Math.floor(combo) - 1) + effect.chain;
      return Array.from({ length: strikes }, (_, i) => ring(first + i, i * 0.045)).flat();
    }
    case 'tone':
      return [[effect.hertz, Math.min(10, effect.frames / 60), 0.25]];
    default:
      return [];
  }
}

/** All that happened in one frame, as one sound. */
export function notesOf(effects: readonly Effect[], combo: number): Note[] {
  // An instant slide is many moves, and sounds as one.
  const heard = effects.filter(({ type }, index) => type !== 'move' || effects[index - 1]?.type !== 'move');
  return heard.flatMap((effect) => notesOfOne(effect, combo)).slice(-MOST_NOTES);
}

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

export function sound(notes: readonly Note[]): void {
  if (notes.length === 0) return;
  const volume = (getSettings().volume / 100) ** 2;
  // A browser allows no sound before the first click or key.
  if (volume === 0 || (!speaker && navigator.userActivation?.hasBeenActive === false)) return;
  const now = performance.now();
  endings = endings.filter((ending) => ending > now);
  if (endings.length === MOST_VOICES) return;
  endings.push(now + 1000 * lengthOf(notes));
  if (!speaker) {
    const audio = new AudioContext({ latencyHint: 'interactive' });
    speaker = { audio, output: new GainNode(audio), volume: 1 };
    speaker.output.connect(audio.destination);
  }
  if (speaker.volume !== volume) speaker.output.gain.value = speaker.volume = volume;
  if (speaker.audio.state === 'suspended') void speaker.audio.resume();
  play(notes, speaker.output);
}
