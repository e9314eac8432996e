// "Last Tram": a chase in F sharp minor. 40 bars of 4/4, in sixteenth notes.
import { voice } from './notes.ts';

const TIME = { stepsInBar: 16, framesInStep: 6.5 };

/** An octave for the bass, and three notes for the harmony. */
const CHORDS: Record<string, string> = {
  'F#m': 'F#2 F#3 C#4 F#4 A4',
  D: 'D2 D3 D4 F#4 A4',
  E: 'E2 E3 B3 E4 G#4',
  A: 'A2 A3 C#4 E4 A4',
  Bm: 'B1 B2 B3 D4 F#4',
  'C#': 'C#2 C#3 C#4 E#4 G#4',
  'C#m': 'C#2 C#3 C#4 E4 G#4',
  G: 'G2 G3 B3 D4 G4',
};

const HOOK = 'F#5:3 C#5:3 F#5:2 G#5:2 A5:4 G#5:2';
const OPENING = `${HOOK} | F#5:3 E5:3 C#5:6 -:4 | D5:3 A4:3 D5:2 E5:2 F#5:4 A5:2 | G#5:3 E5:3 B4:6 -:4`;
const STREET = {
  chords: 'F#m F#m D E F#m A Bm C#',
  melody: [OPENING, `${HOOK} | E5:3 C#5:3 A4:6 -:4 | B4:3 D5:3 F#5:2 E5:2 D5:4 B4:2 | C#5:12 -:4`],
};
const AVENUE = {
  chords: STREET.chords,
  melody: [OPENING, `${HOOK} | C#6:3 B5:3 A5:4 E5:4 -:2 | D5:3 F#5:3 B5:2 A5:2 F#5:4 D5:2 | E#5:6 G#5:6 -:4`],
};
const SKYLINE = {
  chords: 'D E C#m F#m Bm E A C#',
  melody: [
    'A5:6 F#5:2 A5:2 B5:4 A5:2 | G#5:6 E5:2 B4:4 E5:2 F#5:2',
    'G#5:6 E5:2 G#5:2 B5:4 G#5:2 | A5:3 G#5:3 F#5:6 C#5:2 E5:2',
    'F#5:6 D5:2 F#5:2 B5:4 A5:2 | G#5:3 A5:3 B5:6 G#5:4',
    'C#6:3 B5:3 A5:2 E5:4 A5:4 | G#5:8 E#5:4 -:4',
  ],
};
const TUNNEL = {
  chords: 'Bm Bm F#m F#m G G C# C#',
  melody: [
    'B4:12 C#5:2 D5:2 | F#5:8 -:8 | A4:12 B4:2 C#5:2 | F#4:8 -:8',
    'B4:6 D5:6 G5:4 | F#5:6 D5:6 B4:4 | C#5:3 E#5:3 G#5:10 | G#4:2 B4:2 C#5:2 E#5:2 G#5:2 B5:2 G#5:2 E#5:2',
  ],
};
const FORM = [STREET, AVENUE, SKYLINE, TUNNEL, SKYLINE];

/** A voice that plays one figure on each chord. */
function accompany(figure: (notes: string[], part: object) => string) {
  const bars = FORM.flatMap((part) => part.chords.split(' ').map((name) => figure(CHORDS[name].split(' '), part)));
  return voice(bars, TIME);
}

const melody = FORM.flatMap((part) => part.melody);

export const music = {
  voices: [
    voice(melody, TIME),
    accompany(([low, high], part) =>
      part === TUNNEL ? `${low}:6 ${low}:6 ${high}:4` : `${low}:2 ${high} - `.repeat(4),
    ),
    accompany(([, , low, middle, high], part) =>
      part === STREET
        ? `-:2 ${middle}:2 -:2 ${high}:2 `.repeat(2)
        : `${`${high} ${middle} ${low} `.repeat(4)} ${high} ${low} ${middle} ${low}`,
    ),
    accompany(([, , low]) => `${low}:16`),
    accompany(([, , , middle], part) => (part === STREET ? '-:16' : `${middle}:16`)),
  ],
};
