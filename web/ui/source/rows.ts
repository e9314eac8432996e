// A file, or the difference between two, as rows to show.
import { structuredPatch } from 'diff';
import type { PluginSource } from '../../../core/stack/source.ts';

const CONTEXT = 3;
/** For all of a plugin's files together. Past it, a file shows as wholly removed and wholly added. */
const COMPARING_MS = 500;
/** A longer line goes on in the next row. */
const LONGEST_ROW = 2000;

export interface SourceFile {
  path: string;
  text: string;
}

export interface Row {
  file: SourceFile;
  from: number;
  to: number;
  /** Its line in `file`, from 1. null where a long line goes on. */
  line: number | null;
  change?: 'added' | 'removed';
}

export interface FileChange {
  path: string;
  change: 'added' | 'removed' | 'changed';
  /** Each is some changed lines with those around them. */
  hunks: Row[][];
  added: number;
  removed: number;
}

/** Where each line starts, and then where the last one ends. */
function boundsOf(text: string): number[] {
  const bounds = [0];
  for (let at = 0; at < text.length; bounds.push(at)) at = text.indexOf('\n', at) + 1 || text.length;
  return bounds;
}

/** Gives a function that adds the rows of one line. */
function linesOf(file: SourceFile) {
  const bounds = boundsOf(file.text);
  const add = (rows: Row[], line: number, change?: Row['change']): void => {
    const [start, end] = [bounds[line - 1], bounds[line]];
    for (let from = start, to = start; from < end; from = to) {
      to = Math.min(end, from + LONGEST_ROW);
      if (to < end && (file.text.codePointAt(to - 1) ?? 0) > 0xffff) to++;
      rows.push({ file, from, to, line: from === start ? line : null, change });
    }
  };
  return { count: bounds.length - 1, add };
}

export function rowsOf(file: SourceFile, change?: Row['change']): Row[] {
  const { count, add } = linesOf(file);
  const rows: Row[] = [];
  for (let line = 1; line <= count; line++) add(rows, line, change);
  return rows;
}

function hunksOf(before: SourceFile, after: SourceFile, until: number): Row[][] {
  const timeout = until - performance.now();
  const patch =
    before.text && after.text && timeout > 0
      ? structuredPatch('', '', before.text, after.text, '', '', { context: CONTEXT, timeout })
      : undefined;
  if (!patch) return [rowsOf(before, 'removed').concat(rowsOf(after, 'added'))];
  const [old, fresh] = [linesOf(before), linesOf(after)];
  return patch.hunks.map(({ lines, oldStart, newStart }) => {
    const rows: Row[] = [];
    for (const [sign] of lines) {
      if (sign === '-') old.add(rows, oldStart++, 'removed');
      else if (sign === '+') fresh.add(rows, newStart++, 'added');
      else if (sign === ' ') {
        fresh.add(rows, newStart++);
        oldStart++;
      }
    }
    return rows;
  });
}

/** The entry first. It is under the key '', as its own name is no part of a version. */
export function filesOf({ entry, files }: PluginSource): Map<string, SourceFile> {
  const paths = [...new Set([entry, ...Object.keys(files)])];
  return new Map(paths.map((path) => [path === entry ? '' : path, { path, text: files[path] }]));
}

export function changedFiles(before: PluginSource, after: PluginSource): FileChange[] {
  const [olds, news] = [filesOf(before), filesOf(after)];
  const until = performance.now() + COMPARING_MS;
  return [...new Set([...news.keys(), ...olds.keys()])].flatMap((key): FileChange[] => {
    const [old, fresh] = [olds.get(key), news.get(key)];
    if (old?.text === fresh?.text) return [];
    const nothing = { path: fresh?.path ?? key, text: '' };
    const hunks = hunksOf(old ?? nothing, fresh ?? nothing, until);
    const count = (change: Row['change']): number =>
      hunks.reduce((sum, rows) => sum + rows.filter((row) => row.change === change && row.line !== null).length, 0);
    const change = !old ? 'added' : !fresh ? 'removed' : 'changed';
    return [{ path: nothing.path, change, hunks, added: count('added'), removed: count('removed') }];
  });
}

export interface AssetChange {
  path: string;
  /** Hashes. */
  before?: string;
  after?: string;
}

export function changedAssets(before: PluginSource, after: PluginSource): AssetChange[] {
  const [olds, news] = [before, after].map(({ assets = {} }) => new Map(Object.entries(assets)));
  return [...new Set([...news.keys(), ...olds.keys()])]
    .map((path) => ({ path, before: olds.get(path), after: news.get(path) }))
    .filter((each) => each.before !== each.after);
}
