import type { Field } from '../../../core/match/protocol.ts';

/** So that the first piece does not count as dozens a second. */
const LEAST_FRAMES = 60;

/** The means over a board's first `frames`. A game that does not count attack has no rate of it. */
export function ratesOf({ pieces = 0, attack }: { pieces?: number; attack?: number }, frames: number): Field[] {
  const seconds = Math.max(LEAST_FRAMES, frames) / 60;
  const rates: Field[] = [['Pieces/s', (pieces / seconds).toFixed(2)]];
  if (attack !== undefined) rates.push(['Attack/min', ((60 * attack) / seconds).toFixed(1)]);
  return rates;
}
