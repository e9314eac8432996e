// "Bellows": a work song in D minor. 40 bars of 4/4, in eighth notes.
import { voice } from './notes.ts';

const TIME = { stepsInBar: 8, framesInStep: 17 };

/** Two notes for the bass, and three for the harmony. */
const CHORDS: Record<string, string> = {
  Dm: 'D2 A2 A3 D4 F4',
  C: 'C2 G2 G3 C4 E4',
  F: 'F2 C3 A3 C4 F4',
  Gm: 'G2 D3 Bb3 D4 G4',
  G: 'G2 D3 G3 B3 D4',
  A: 'A2 E2 A3 C#4 E4',
  Am: 'A2 E2 A3 C4 E4',
  Bb: 'Bb2 F2 Bb3 D4 F4',
};

const OPENING = 'D5:3 A4 D5:2 E5:2 | F5:3 E5 D5:2 A4:2 | G4:2 C5 D5 E5:2 G5:2 | F5 E5 D5:4 -:2';
const CALL = {
  chords: 'Dm Dm C Dm F C Gm A',
  melody: [OPENING, 'C5:3 A4 C5:2 F5:2 | G5:3 F5 E5:2 C5:2 | D5:2 Bb4 C5 D5:2 G5:2 | E5:6 -:2'],
};
const ANSWER = {
  chords: 'Dm Dm C Dm Bb Gm A Dm',
  melody: [OPENING, 'F5:3 D5 F5:2 Bb5:2 | G5 A5 G5 F5 D5:2 Bb4:2 | A4:2 C#5:2 E5:3 C#5 | D5:6 -:2'],
};
const BLAZE = {
  chords: 'F C Dm Am Bb F Gm A',
  melody: [
    'A5:4 G5:2 F5:2 | G5:3 E5 C5:4 | F5:4 E5:2 D5:2 | E5:3 C5 A4:4',
    'Bb4:2 D5:2 F5:2 G5:2 | A5:3 G5 F5:2 C5:2 | D5:2 G5:2 Bb5:2 A5 G5 | A5:4 E5:2 -:2',
  ],
};
const EMBERS = {
  chords: 'Dm G Dm G Bb C A A',
  melody: [
    '-:2 A4 A4 F4:2 D4:2 | G4:3 A4 B4:4 | -:2 A4 A4 D5:2 A4:2 | B4:3 A4 G4:4',
    'F4:2 Bb4:2 D5:4 | G4:2 C5:2 E5:4 | A4:2 C#5:2 E5:2 G5:2 | E5:2 D5:2 C#5:2 A4:2',
  ],
};
const FORM = [CALL, ANSWER, BLAZE, EMBERS, ANSWER];

/** A voice that plays one figure on each chord. */
function accompany(figure: (notes: string[], part: object) => string) {
  const bars = FORM.flatMap((part) => part.chords.split(' ').map((name) => figure(CHORDS[name].split(' '), part)));
  return voice(bars, TIME);
}

const melody = FORM.flatMap((part) => part.melody);

export const music = {
  voices: [
    voice(melody, TIME),
    accompany(([root, fifth], part) =>
      part === EMBERS ? `${root}:6 ${fifth}:2` : `${root}:2 - ${root} ${fifth}:2 ${root} -`,
    ),
    // The hammer falls once, and bounces twice.
    accompany(([, , low, middle, high], part) =>
      part === BLAZE ? `${low} ${middle} ${high} ${middle} `.repeat(2) : `-:2 ${high}:2 - ${middle} ${low} ${low}`,
    ),
    accompany(([, , low]) => `${low}:8`),
    accompany(([, , , middle]) => `${middle}:8`),
    accompany(([, , , , high], part) => (part === EMBERS ? '-:8' : `${high}:8`)),
  ],
};
