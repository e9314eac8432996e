/** Each is tried on a line that failed to parse, with its strings and comments blanked. */
const CAUSES: [pattern: RegExp, advice: (found: string) => string][] = [
  [/^\s*```/, () => 'this line is a Markdown fence, not code. Remove it, and the one at the end.'],
  [/[‘’“”„‚«»]/, (found) => `${found} is a curly quote, as a word processor writes. Use a straight one: ' or ".`],
  [/[–—−]/, (found) => `${found} is a dash, as a word processor writes. Use a minus sign: -.`],
  [/\p{Cf}/u, (found) => `this line holds an invisible character, ${codePointOf(found)}. Type the line again.`],
  [
    /\bawait\b/,
    () => 'await cannot be used, as nothing is async in a game. Use game.after(frames, callback) to act later.',
  ],
  [
    /\bimport\.meta\b/,
    () => 'import.meta cannot be used: a plugin does not know where it is. It can import a .json file.',
  ],
  [/^\s*(?:export\s+)?@\w/, () => 'decorators cannot be used. Call the function yourself.'],
  [/\baccessor\s+#?\w/, () => 'accessor cannot be used. Write a plain field, or get and set.'],
  [/\busing\s+\w+\s*[=:]/, () => 'using cannot be used. Write const, with try and finally.'],
  [/\b(?:const|let|class)\s+exports\b/, () => 'the name "exports" is taken. Choose another.'],
  [
    /<\/\w*>|<\w[^<>]*\/>|(?:[=(]|return)\s*<\w+(?:>\s*$|\s+\w+=)/,
    () => 'JSX and HTML cannot be used: a plugin has no page. game.show and game.announce put text on screen.',
  ],
];

function codePointOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** A parser says what it met. This says what was probably meant. `before` is the line above `code`. */
export function explainSyntax(reason: string, code: string, before: string): string {
  for (const [pattern, advice] of CAUSES) {
    const found = pattern.exec(code)?.[0];
    if (found) return `SyntaxError: ${advice(found)}`;
  }
  if (reason.endsWith('expected ","') && /[\w'"\]})]$/.test(before.trimEnd()))
    return `${reason}. Is a comma missing at the end of the line above?`;
  if (reason.endsWith('Unexpected token') && /^\s*[\]})]|^\s*$/.test(code))
    return `${reason}. Look above it for a bracket that is not closed, or closed twice.`;
  return reason;
}
