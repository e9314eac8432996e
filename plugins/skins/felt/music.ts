// "Running Stitch": a waltz in G major. 48 bars of 3/4, in eighth notes.
import { voice } from './notes.ts';

const TIME = { stepsInBar: 6, framesInStep: 15 };

/** A note for the bass, and three for the harmony. */
const CHORDS: Record<string, string> = {
  G: 'G2 B3 D4 G4',
  Bm: 'B2 B3 D4 F#4',
  B: 'B2 B3 D#4 F#4',
  C: 'C3 C4 E4 G4',
  Cm: 'C3 C4 Eb4 G4',
  Am: 'A2 C4 E4 A4',
  A7: 'A2 C#4 E4 G4',
  Em: 'E2 B3 E4 G4',
  D: 'D3 A3 D4 F#4',
  D7: 'D2 A3 C4 F#4',
};

const MORNING = {
  chords: 'G Bm C G Am Em A7 D G Bm C Cm G D7 G G',
  melody: [
    'B4:2 D5:2 G5:2 | F#5:3 E5 D5:2 | E5:2 G5 E5 C5:2 | D5:4 B4:2',
    'C5:2 E5:2 A5:2 | G5:3 F#5 E5:2 | C#5:2 E5 G5 F#5 E5 | D5:4 -:2',
    'B4:2 D5:2 G5:2 | B5:3 A5 F#5:2 | G5:2 E5 G5 C6:2 | G5:4 Eb5:2',
    'D5:3 B4 G5:2 | F#5 E5 D5:2 A4:2 | B4:2 D5 B4 A4:2 | G4:4 -:2',
  ],
};
const CLOUDS = {
  chords: 'Em Bm C G Am B Em Em C D Bm Em Am A7 D D7',
  melody: [
    '-:2 E5 F#5 G5 E5 | F#5:4 B4:2 | -:2 C5 D5 E5 C5 | D5:4 G4:2',
    'A4 B4 C5:2 E5:2 | D#5:3 E5 F#5:2 | G5:2 F#5:2 E5:2 | B4:4 -:2',
    '-:2 G5 A5 G5 E5 | A5:4 F#5:2 | -:2 F#5 G5 F#5 D5 | G5:4 E5:2',
    'C5:2 B4 C5 E5:2 | A5:3 G5 E5:2 | F#5:2 E5:2 D5:2 | C5:2 A4:2 -:2',
  ],
};
/** The first tune again, with more stitches in it. */
const AFTERNOON = {
  chords: MORNING.chords,
  melody: [
    'B4 C5 D5 B4 G5:2 | F#5 G5 F#5 E5 D5:2 | E5 F#5 G5 E5 C5:2 | D5:3 C5 B4:2',
    'C5 D5 E5 C5 A5:2 | G5 A5 G5 F#5 E5:2 | C#5 D5 E5 G5 F#5 E5 | D5:4 -:2',
    ...MORNING.melody.slice(2),
  ],
};
const FORM = [MORNING, CLOUDS, AFTERNOON];

/** A voice that plays one figure on each chord. */
function accompany(figure: (notes: string[], part: object) => string) {
  const bars = FORM.flatMap((part) => part.chords.split(' ').map((name) => figure(CHORDS[name].split(' '), part)));
  return voice(bars, TIME);
}

const melody = FORM.flatMap((part) => part.melody);

export const music = {
  voices: [
    voice(melody, TIME),
    accompany(([root], part) => (part === CLOUDS ? `${root}:6` : `${root}:3 -:3`)),
    accompany(([, low, middle, high], part) =>
      part === CLOUDS ? `- ${low} ${middle} ${high} ${middle} ${low}` : `-:2 ${high}:2 ${middle}:2`,
    ),
    accompany(([, low], part) => (part === CLOUDS ? `${low}:6` : `-:2 ${low} - ${low} -`)),
    accompany(([, , middle], part) => (part === MORNING ? '-:6' : `${middle}:6`)),
  ],
};
