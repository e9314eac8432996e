/** What the bot may spend on one move. It never looks at a clock. */
export interface Effort {
  fuel: number;
  /** The most promising moves that it plays out, while its guesses are proving right. */
  trials: number;
  /** Once in this many moves it plays out every move that it has, to catch a rule that its guesses miss. */
  auditEvery: number;
  /** It does the same for this many moves at the start, and after a surprise. */
  doubtsFor: number;
  /** How many moves ahead, if that many pieces are shown. */
  depth: number;
  /** How many positions it goes on from. */
  width: number;
  /** For a puzzle, or when every move that it has tried loses. */
  hardFuel: number;
  /** It saves up for the clears that pay best. */
  builds: boolean;
}

export const DEFAULT_STRENGTH = 3;

/** By strength, from 1. */
// biome-ignore format: a table
export const EFFORTS: readonly Effort[] = [
  { fuel: 1.5e6, trials: 1,  auditEvery: 101, doubtsFor: 1,  depth: 1, width: 1, hardFuel: 0,     builds: false },
  { fuel: 5e6,   trials: 2,  auditEvery: 61,  doubtsFor: 2,  depth: 1, width: 2, hardFuel: 0,     builds: false },
  { fuel: 12e6,  trials: 4,  auditEvery: 41,  doubtsFor: 4,  depth: 1, width: 3, hardFuel: 60e6,  builds: true },
  { fuel: 24e6,  trials: 8,  auditEvery: 23,  doubtsFor: 12, depth: 2, width: 4, hardFuel: 400e6, builds: true },
  { fuel: 40e6,  trials: 14, auditEvery: 11,  doubtsFor: 40, depth: 3, width: 5, hardFuel: 4e9,   builds: true },
];
