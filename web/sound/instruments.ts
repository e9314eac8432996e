// What plays each voice of music that is written as notes. A track names no instruments, so its order chooses them.

export interface Instrument {
  /** The strength of each harmonic, from the first. */
  harmonics: number[];
  loudness: number;
  /** In seconds: the rise of a note, its fall towards `sustain`, and its dying away before the next. */
  attack: number;
  decay: number;
  release: number;
  /** The share of its loudness that a long note keeps. */
  sustain: number;
  /** How many harmonics pass when a note is struck, and once it has settled. */
  brightness: [struck: number, settled: number];
  /** In cents. It grows as a note is held. */
  vibrato: number;
  /** From -1, the left, to 1. */
  pan: number;
  /** The share that goes to the echo. */
  echo: number;
}

const LEAD: Instrument = {
  harmonics: [1, 0.32, 0.3, 0.1, 0.11, 0.04, 0.04],
  loudness: 0.22,
  attack: 0.014,
  decay: 0.3,
  release: 0.05,
  sustain: 0.6,
  brightness: [7, 3.5],
  vibrato: 11,
  pan: 0,
  echo: 0.3,
};

/** Its upper harmonics are what a phone's speaker can play. */
const BASS: Instrument = {
  harmonics: [1, 0.55, 0.3, 0.16, 0.08, 0.04],
  loudness: 0.21,
  attack: 0.01,
  decay: 0.2,
  release: 0.045,
  sustain: 0.55,
  brightness: [8, 3.5],
  vibrato: 0,
  pan: 0,
  echo: 0,
};

const PLUCKED: Instrument = {
  harmonics: [1, 0.45, 0.16, 0.2, 0.05, 0.06],
  loudness: 0.13,
  attack: 0.005,
  decay: 0.16,
  release: 0.025,
  sustain: 0.12,
  brightness: [8, 2],
  vibrato: 0,
  pan: -0.35,
  echo: 0.45,
};

const PAD: Instrument = {
  harmonics: [1, 0.25, 0.12, 0.04],
  loudness: 0.05,
  attack: 0.12,
  decay: 0.8,
  release: 0.1,
  sustain: 0.8,
  brightness: [3, 3],
  vibrato: 5,
  pan: 0.45,
  echo: 0.4,
};

/** The first voice is the lead, the second the bass and the third is plucked. The rest are soft, on alternate sides. */
export function instrumentOf(voice: number): Instrument {
  return [LEAD, BASS, PLUCKED][voice] ?? { ...PAD, pan: voice % 2 ? PAD.pan : -PAD.pan / 2 };
}
