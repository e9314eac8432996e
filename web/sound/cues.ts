// The engine's own sounds: when each is due, and its notes. They are a small hammer on an anvil, mostly.
import type { Effect } from '../../core/engine/effects.ts';
import type { SkinSound } from '../../core/plugin-api.ts';
import type { Note } from './tones.ts';

export interface Cue {
  /** The sound of a skin that takes its place. */
  name: SkinSound;
  notes: Note[];
  /** How much higher a skin's sound is played. */
  pitch?: number;
}

const SCALE = [0, 3, 5, 7, 10, 12, 15, 17, 19, 22, 24];
/** A recording that is raised by more than an octave is only a chirp. */
const HIGHEST_PITCH = 2;

function pitchOf(step: number): number {
  return 2 ** (SCALE[Math.min(step, SCALE.length - 1)] / 12);
}

/** The second partial is out of tune with the first, as struck metal's is. */
function ring(step: number, delay = 0): Note[] {
  const hertz = 440 * pitchOf(step);
  return [
    [hertz, 0.45, 0.3, 'sine', delay],
    [hertz * 2.76, 0.16, 0.1, 'sine', delay],
  ];
}

const NOTES: Record<Exclude<SkinSound, 'clear' | 'quad'>, Note[]> = {
  move: [[300, 0.025, 0.08, 'triangle']],
  rotate: [[520, 0.04, 0.1, 'triangle']],
  hold: [[392, 0.09, 0.14]],
  hardDrop: [[82, 0.13, 0.5, 'triangle']],
  lock: [[165, 0.05, 0.25, 'triangle']],
  spin: ring(8),
  count: [[660, 0.08, 0.2]],
  won: [0, 2, 3, 5, 8].flatMap((step, i) => ring(step, i * 0.09)),
  lost: [220, 185, 147].map((hertz, i): Note => [hertz, 0.4, 0.3, 'triangle', i * 0.13]),
};

export function cueNamed(name: keyof typeof NOTES): Cue {
  return { name, notes: NOTES[name] };
}

function cueOf(effect: Effect, combo: number): Cue | undefined {
  switch (effect.type) {
    case 'move':
    case 'rotate':
    case 'hold':
    case 'hardDrop':
      return cueNamed(effect.type);
    case 'lock':
      return cueNamed(effect.spin === 'none' ? 'lock' : 'spin');
    case 'score': {
      if (effect.removed.length === 0) return undefined;
      const strikes = Math.min(4, Math.max(1, effect.rows.length));
      const first = Math.max(0, Math.floor(combo) - 1) + effect.chain;
      return {
        name: strikes === 4 ? 'quad' : 'clear',
        notes: Array.from({ length: strikes }, (_, i) => ring(first + i, i * 0.045)).flat(),
        pitch: Math.min(HIGHEST_PITCH, pitchOf(first)),
      };
    }
    default:
      return undefined;
  }
}

/** Of all that happened in one frame. */
export function cuesOf(effects: readonly Effect[], combo: number): Cue[] {
  // An instant slide is many moves, and sounds as one.
  const heard = effects.filter(({ type }, index) => type !== 'move' || effects[index - 1]?.type !== 'move');
  return heard.flatMap((effect) => cueOf(effect, combo) ?? []);
}
