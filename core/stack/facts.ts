// What the syntax tree says of one file, as far as advice needs it. A page that plays has no parser, so these travel
// with the plugin. An empty list is left out.

/** A use of a member of `game` or `event` that does not exist. */
export interface Slip {
  line: number;
  /** The first and last lines of the expression. */
  span: [first: number, last: number];
  reason: string;
  /** Missing outside the hooks, where a variable named `game` is only likely to be the game. */
  hook?: string;
}

/** `root.name.inner`. */
export interface Access extends Omit<Slip, 'reason' | 'hook'> {
  root: string;
  name: string;
  inner?: string;
  isWrite: boolean;
}

export interface FunctionFacts {
  name?: string;
  /** From its name to the start of its body. */
  head: [first: number, last: number];
  /** What it does with its first parameter and its second. */
  accesses: [Access[], Access[]];
  /** The lines at which it returns a value. */
  returns: number[];
}

export type Unsupported = 'fence' | 'import.meta' | 'exports' | 'await';

export interface Facts {
  /** The id that the plugin will probably give. */
  id?: string;
  /** The first line that may make a promise. */
  promise?: number;
  /** Keys, texts and declared names, in order. Once the plugin has loaded, only those that its manifest leads to. */
  words?: [word: string, line: number][];
  /** Each loop, after the first line that QuickJS may name in its place. */
  loops?: [from: number, line: number][];
  /** Statements that use "piece.NAME" or "queue", or assign to "rules.NAME". */
  touches?: [what: string, first: number, last: number][];
  /** Assignments to a constant, and the last line of the function that holds each. */
  constants?: [name: string, line: number, last: number][];
  unsupported?: [what: Unsupported, line: number][];
  /** Only if the file uses a name that nothing declares: the variables that it does declare. */
  names?: string[];
  /** Names that the file uses as values but declares as types, and the word that declares each. */
  types?: [name: string, word: string][];

  /** Until the plugin has loaded, any function may be a hook. */
  functions?: FunctionFacts[];
  /** Until the plugin has loaded: what is done with any variable named `game`. */
  guesses?: Access[];

  /** Once the plugin has loaded. */
  slips?: Slip[];
  /** Once the plugin has loaded: the only line of a hook that sets `event.NAME`, or that has a "return" with a value. */
  results?: [hook: string, what: string, line: number][];
}

export function withoutEmpty(facts: Facts): Facts {
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined && value.length !== 0));
}
