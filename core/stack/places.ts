// Finding a line in a plugin's source, and showing it.
import type { Fault } from '../errors.ts';
import type { PluginSource } from './source.ts';

export interface Place {
  path: string;
  line: number;
}

const LONGEST_LINE = 120;

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

export function codeFrame(text: string, line: number): string | undefined {
  const lines = text.split('\n');
  if (line < 1 || line > lines.length) return undefined;
  const shown = line === 1 ? [line] : [line - 1, line];
  return shown
    .map((number) => {
      // Control characters could move a terminal's cursor.
      const code = lines[number - 1]
        .slice(0, LONGEST_LINE + 1)
        .replaceAll('\t', '  ')
        .replace(/\p{Cc}/gu, '?');
      const cut = code.length > LONGEST_LINE ? `${code.slice(0, LONGEST_LINE)}…` : code;
      return `${number === line ? '>' : ' '} ${String(number).padStart(String(line).length)} | ${cut}`.trimEnd();
    })
    .join('\n');
}

/** With no place, the entry file as a whole. */
export function locate(source: PluginSource, place: Place | undefined): Pick<Fault, 'file' | 'line' | 'codeFrame'> {
  const path = place?.path ?? source.entry;
  const file = source.folder ? `${source.folder}/${path}` : path;
  return place ? { file, line: place.line, codeFrame: codeFrame(source.files[path] ?? '', place.line) } : { file };
}

function follow(text: string, words: readonly string[]): { found: number; at: number } {
  // Comments are blanked, as they often mention the very words.
  const code = text.replace(/(?<=^|\s)\/\/.*$|^[ \t]*\/?\*.*$/gm, (comment) => ' '.repeat(comment.length));
  let [found, at] = [0, -1];
  for (const word of words) {
    const escaped = word
      .slice(0, 200)
      .replace(/[^\w]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
    const pattern = new RegExp(`(?<!\\w)${escaped}${/\w$/.test(word) ? '(?!\\w)' : ''}`, 'g');
    pattern.lastIndex = at + 1;
    const match = pattern.exec(code);
    if (match) [found, at] = [found + 1, match.index];
  }
  return { found, at };
}

/** Data has no line of its own, so its place is found by the names that lead to it, such as rules, gravity. */
export function findWords(source: PluginSource, words: readonly string[]): Place | undefined {
  let best = { path: source.entry, found: 0, at: -1 };
  for (const path of new Set([source.entry, ...Object.keys(source.files)])) {
    const result = follow(source.files[path], words);
    if (result.found > best.found) best = { path, ...result };
  }
  if (best.found === 0) return undefined;
  return { path: best.path, line: lineAt(source.files[best.path], best.at) };
}
