// What has no tree still has tokens: a file that does not parse, and the types that are stripped from one that does.
import { tokTypes } from 'acorn';
import { lineFinder } from '../stack/places.ts';
import { GRAMMAR, Reader } from './parse.ts';

export interface Token {
  /** A "text" is a string or part of a template, and a "stray" is a character at which no token can begin. */
  kind: 'name' | 'text' | 'stray' | 'other';
  /** As it is written, quotes included. */
  text: string;
  line: number;
}

const MOST_STRAYS = 100;
const TYPE_WORDS = ['type', 'interface', 'namespace'];

export function tokensOf(text: string): Token[] {
  const lineAt = lineFinder(text);
  const tokens: Token[] = [];
  for (let from = 0, strays = 0; strays < MOST_STRAYS; strays++) {
    let reached = from;
    try {
      for (const { type, start, end } of Reader.tokenizer(text.slice(from), GRAMMAR)) {
        const isText = type === tokTypes.string || type === tokTypes.template;
        const kind = isText ? 'text' : type === tokTypes.name || type.keyword ? 'name' : 'other';
        reached = from + end;
        tokens.push({ kind, text: text.slice(from + start, reached), line: lineAt(from + start) });
      }
      break;
    } catch (error) {
      const at = Math.max(reached, from + ((error as { pos?: number }).pos ?? 0));
      // A regular expression that never ends is reported after its slash.
      const start = at > reached && text[at - 1] === '/' ? at - 1 : at;
      const [character = ''] = text.slice(start, start + 2);
      tokens.push({ kind: 'stray', text: character, line: lineAt(start) });
      from = start + character.length;
    }
  }
  return tokens;
}

/** The names that go with the types, and the word that declares each. */
export function typesIn(text: string): [name: string, word: string][] {
  if (!TYPE_WORDS.some((word) => text.includes(word))) return [];
  return tokensOf(text).flatMap((word, i, tokens) => {
    const name = tokens[i + 1];
    const declares = word.kind === 'name' && TYPE_WORDS.includes(word.text);
    return declares && name?.kind === 'name' && name.line === word.line ? [[name.text, word.text] as const] : [];
  });
}
