import type { Point } from 'minosmith/plugin';

const SEMITONES_FROM_A: Record<string, number> = { C: -9, D: -7, E: -5, F: -4, G: -2, A: 0, B: 2 };

function hertzOf(name: string): number {
  if (name === '-') return 0;
  const match = /^([A-G])([#b]?)(\d)$/.exec(name);
  if (!match) throw new Error(`"${name}" is not a note. Write one as C4, F#5 or Bb3, and a rest as a dash.`);
  const [, letter, sign, octave] = match;
  const semitones = SEMITONES_FROM_A[letter] + (sign === '#' ? 1 : sign === 'b' ? -1 : 0) + 12 * (Number(octave) - 4);
  return Math.round(44_000 * 2 ** (semitones / 12)) / 100;
}

/** Reads bars such as `C4 E4:2 - | G4:4`. A note lasts one step unless it gives a number, and a dash is a rest. */
export function voice(bars: readonly string[], time: { stepsInBar: number; framesInStep: number }): Point[] {
  return bars
    .flatMap((line) => line.split('|'))
    .flatMap((bar) => {
      const words = bar.trim().split(/\s+/);
      const notes = words.map((word) => word.split(':')).map(([name, steps = 1]) => [hertzOf(name), Number(steps)]);
      const length = notes.reduce((sum, [, steps]) => sum + steps, 0);
      if (length !== time.stepsInBar) throw new Error(`The bar "${bar}" has ${length} steps, not ${time.stepsInBar}.`);
      return notes.map(([hertz, steps]): Point => [hertz, steps * time.framesInStep]);
    });
}
