// A parser says what it met. This says what was probably meant, from the tokens of the line.
import type { Unparsable } from '../syntax/parse.ts';
import type { Token } from '../syntax/tokens.ts';
import { UNSUPPORTED } from './causes.ts';
import { ID } from './words.ts';

const NO_JSX = 'JSX and HTML cannot be used: a plugin has no page. game.show and game.announce put text on screen.';

function codePointOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

function explainStray({ kind, text }: Token): string | undefined {
  if (kind !== 'stray') return undefined;
  if (/[‘’“”„‚«»]/.test(text))
    return `${text} is a curly quote, as a word processor writes. Use a straight one: ' or ".`;
  if (/[–—−]/.test(text)) return `${text} is a dash, as a word processor writes. Use a minus sign: -.`;
  if (/\p{Cf}/u.test(text)) return `this line holds an invisible character, ${codePointOf(text)}. Type the line again.`;
  return undefined;
}

/** Each is a run of tokens. NAME is any name, and / is whatever begins with a slash. */
const RUNS: [run: string, advice: string][] = [
  ['` TEXT ` `', UNSUPPORTED.fence],
  ['await', UNSUPPORTED.await],
  ['import . meta', UNSUPPORTED['import.meta']],
  ['@ NAME', 'decorators cannot be used. Call the function yourself.'],
  ['accessor NAME', 'accessor cannot be used. Write a plain field, or get and set.'],
  ['using NAME', 'using cannot be used. Write const, with try and finally.'],
  ...['< /', '/ >', '= < NAME', '( < NAME', 'return < NAME'].map((run): [string, string] => [run, NO_JSX]),
];

function fits(token: Token | undefined, part: string): boolean {
  if (!token || token.kind === 'text') return token !== undefined && part === 'TEXT';
  if (part === 'NAME') return token.kind === 'name' || token.text.startsWith('#');
  return part === '/' ? token.text.startsWith(part) : token.text === part;
}

function isGeneric(tokens: readonly Token[], open: number): boolean {
  const [, , after, next] = tokens.slice(open, open + 4).map(({ text }) => text);
  return after === ',' || after === 'extends' || (after === '>' && next !== undefined);
}

function hasRun(tokens: readonly Token[], run: string): boolean {
  const parts = run.split(' ');
  return tokens.some(
    (_, at) => parts.every((part, i) => fits(tokens[at + i], part)) && !(parts[1] === '<' && isGeneric(tokens, at + 1)),
  );
}

export function explainSyntax({ code, message, line = 0 }: Unparsable, tokens: readonly Token[]): string {
  const own = tokens.filter((token) => token.line === line);
  const advice = own.map(explainStray).find(Boolean) ?? RUNS.find(([run]) => hasRun(own, run))?.[1];
  if (advice) return advice;
  const before = tokens.findLast((token) => token.line < line);
  const endsValue = before && (before.kind !== 'other' || /^[\d`\]})]/.test(before.text));
  if (code === 'comma-expected' && endsValue) return `${message}. Is a comma missing at the end of the line above?`;
  const next = tokens.find((token) => token.line >= line);
  if (code === 'unexpected-token' && (!next || [']', '}', ')'].includes(next.text)))
    return `${message}. Look above it for a bracket that is not closed, or closed twice.`;
  return message;
}

/** For a file that has no tree. */
export function idAmong(tokens: readonly Token[]): string | undefined {
  return tokens
    .filter(({ kind }, i) => kind === 'text' && tokens[i - 2]?.text === 'id' && tokens[i - 1].text === ':')
    .map(({ text }) => text.slice(1, -1))
    .find((id) => ID.test(id));
}
