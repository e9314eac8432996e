// Finding a line in a plugin's source, and showing it.
import type { Fault } from '../errors.ts';
import type { CompiledModule, PluginSource } from './source.ts';

export interface Place {
  path: string;
  line: number;
}

const LONGEST_LINE = 120;

/** From an offset in `text` to its line. */
export function lineFinder(text: string): (offset: number) => number {
  const lines = new Uint32Array(text.length + 1).fill(1);
  for (let i = 0; i < text.length; i++) lines[i + 1] = lines[i] + Number(text[i] === '\n');
  return (offset) => lines[Math.min(offset, text.length)];
}

function codeFrame(text: string, line: number): string | undefined {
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

function follow(all: readonly [string, number][], from: number, words: readonly string[]): [found: number, at: number] {
  let [found, at] = [0, from - 1];
  for (const word of words) {
    const next = all.findIndex(([each], index) => index > at && each === word);
    if (next >= 0) [found, at] = [found + 1, next];
  }
  return [found, at];
}

/** Data has no line of its own, so its place is found by the names that lead to it, such as rules, gravity. */
export function findWords(modules: readonly CompiledModule[], words: readonly string[]): Place | undefined {
  let best: Place | undefined;
  let most = 0;
  for (const { path, facts: { words: all = [] } = {} } of modules) {
    // Of two equal matches, the one in the definition wins.
    for (const from of [all.findIndex(([word]) => word === 'export default'), 0]) {
      const [found, at] = follow(all, from, words);
      if (found > most) [most, best] = [found, { path, line: all[at][1] }];
    }
  }
  return best;
}
