// Rough reading of source text, good enough for advice. It runs on strangers' code outside the sandbox, so every
// pattern here takes linear time or is given a short text.
const LONGEST_HOOK = 20_000;
export const LONGEST_LINE = 400;

export interface HookText {
  /** The names of its parameters, where they are plain names. */
  event?: string;
  game?: string;
  /** Its lines without comments and strings, by number. */
  lines: [line: number, code: string][];
}

/** Comments and the insides of strings become spaces. */
export function blank(text: string): string {
  return text.replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|'(?:\\.|[^\\'\n])*'?|"(?:\\.|[^\\"\n])*"?/g, (found) =>
    found.replace(/[^\n'"]/g, ' '),
  );
}

export function codeAt(text: string, line: number): string {
  return blank((text.split('\n')[line - 1] ?? '').slice(0, LONGEST_LINE));
}

/** The function that begins on `line`, up to where its brackets close. */
export function hookAt(text: string, line: number, name: string): HookText {
  const rest = text.split('\n').slice(line - 1);
  const code = blank(rest.join('\n').slice(0, LONGEST_HOOK));
  // Several hooks may share a line.
  const from = Math.max(0, code.split('\n', 1)[0].search(new RegExp(`\\b${name}\\s*[(:]`)));
  let end = from;
  for (let depth = 0; end < code.length; end++) {
    const character = code[end];
    if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character)) depth--;
    if (depth < 0 || (depth === 0 && ',;'.includes(character))) break;
  }
  const body = code.slice(from, end);
  const head = body.slice(0, LONGEST_LINE);
  const [, event, game] = /^[^(]*\(\s*(?:(\w+)|\{[^}]*\})?[^,)]*(?:,\s*(\w+))?/.exec(head) ?? [];
  return { event, game, lines: body.split('\n').map((each, i) => [line + i, each.slice(0, LONGEST_LINE)]) };
}

/** Why `name` has no value, if the text declares it as something that is stripped with the types. */
export function typeNamed(text: string, name: string): string | undefined {
  const found = blank(text).matchAll(/\b(type|interface|namespace) ([\w$]+)/g);
  const kind = [...found].find(([, , declared]) => declared === name)?.[1];
  if (kind === 'namespace') return 'A namespace is stripped with the types. Use an object, or a file of its own.';
  return kind && 'It is only a type. To pass one on, write: export type { … }';
}
