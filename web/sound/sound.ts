// Every sound is made here from oscillators: a small hammer on an anvil, mostly.
import type { Effect } from '../../core/engine/effects.ts';
import { getSettings } from '../settings/store.ts';

export type Note = [hertz: number, seconds: number, loudness: number, wave?: OscillatorType, delay?: number];

const MOST_VOICES = 24;
const SCALE = [0, 3, 5, 7, 10, 12, 15, 17, 19, 22, 24];
let audio: AudioContext | undefined;
let voices = 0;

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

export function notesOf(effect: Effect, combo: number): Note[] {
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

export function sound(notes: readonly Note[]): void {
  const volume = (getSettings().volume / 100) ** 2;
  // A browser allows no sound before the first click or key.
  if (volume === 0 || notes.length === 0 || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext({ latencyHint: 'interactive' });
  if (audio.state === 'suspended') void audio.resume();
  for (const [frequency, seconds, loudness, type = 'sine', delay = 0] of notes) {
    if (voices === MOST_VOICES) return;
    voices++;
    const start = audio.currentTime + delay;
    const oscillator = new OscillatorNode(audio, { frequency, type });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness * volume, start + 0.003);
    envelope.gain.exponentialRampToValueAtTime(loudness * volume * 0.005, start + 0.004 + seconds);
    oscillator.connect(envelope).connect(audio.destination);
    oscillator.onended = () => voices--;
    oscillator.start(start);
    oscillator.stop(start + 0.004 + seconds);
  }
}
