// What the page and the type checker's worker say to each other. A position counts UTF-16 units from a file's start.

export interface Project {
  /** Text, by path. */
  files: Record<string, string>;
  /** The ids to offer in `use` and `base`. */
  plugins: readonly string[];
}

export interface TypeProblem {
  path: string;
  line: number;
  from: number;
  to: number;
  message: string;
}

export interface Suggestions {
  /** Where the text that they replace begins. */
  from: number;
  /** They go between quotes. */
  isText: boolean;
  /** The lowest `rank` is the likeliest. A hook has the names of its parameters. */
  options: { label: string; rank: number; hook?: string }[];
}

export interface Explanation {
  signature: string;
  doc: string;
}

export interface Answers {
  problems(): TypeProblem[];
  complete(path: string, position: number): Suggestions | null;
  /** One of the suggestions at that position. */
  describe(path: string, position: number, label: string): Explanation | null;
  explain(path: string, position: number): (Explanation & { from: number; to: number }) | null;
}

export interface Question {
  method: keyof Answers;
  project: Project;
  args: [path: string, position: number, label: string];
}

export type Reply = { value: unknown } | { error: string };
