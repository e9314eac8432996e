import fc from 'fast-check';
import { expect, test } from 'vitest';
import { coloursOf } from '../../web/ui/source/colours.ts';
import { changedAssets, changedFiles, rowsOf } from '../../web/ui/source/rows.ts';

const sourceOf = (files: Record<string, string>, assets?) => ({ entry: Object.keys(files)[0], files, assets });
const textOf = ({ file, from, to }) => file.text.slice(from, to);
const shown = (rows) =>
  rows.map((row) => `${row.line}${{ added: '+', removed: '-' }[row.change] ?? ' '}${textOf(row)}`);

test('a difference has the changed lines with three around them, and new and removed files', () => {
  const lines = [...'abcdefghi'].map((letter) => `${letter}\n`);
  const before = sourceOf({ 'old-name.ts': lines.join(''), 'same.ts': 's', 'gone.ts': 'g' });
  const after = sourceOf({ 'index.ts': lines.with(7, 'H\n').join(''), 'same.ts': 's', 'empty.ts': '' });
  expect(changedFiles(before, after).map(({ path, change, hunks }) => [path, change, hunks.flatMap(shown)])).toEqual([
    ['index.ts', 'changed', ['5 e\n', '6 f\n', '7 g\n', '8-h\n', '8+H\n', '9 i\n']],
    ['empty.ts', 'added', []],
    ['gone.ts', 'removed', ['1-g']],
  ]);
});

test('pictures and sounds differ by their hashes', () => {
  const [before, after] = [
    { 'a.png': '1', 'b.png': '2', 'c.wav': '3' },
    { 'a.png': '1', 'b.png': '4', 'd.wav': '3' },
  ].map((assets) => sourceOf({ 'index.ts': '' }, assets));
  expect(changedAssets(before, after)).toEqual([
    { path: 'b.png', before: '2', after: '4' },
    { path: 'd.wav', after: '3' },
    { path: 'c.wav', before: '3' },
  ]);
});

test('no change is ever left out of a difference', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\n', '\r', ' ', '\\', '\u2028'), maxLength: 60 });
  fc.assert(
    fc.property(text, text, (old, fresh) => {
      const rows = changedFiles(sourceOf({ a: old }), sourceOf({ a: fresh })).flatMap(({ hunks }) => hunks.flat());
      const without = (whole: string, change: string) =>
        rowsOf({ path: '', text: whole })
          .filter(({ line }) => !rows.some((row) => row.change === change && row.line === line))
          .map(textOf);
      expect(without(old, 'removed')).toEqual(without(fresh, 'added'));
    }),
  );
});

test('files too unlike to compare in time show as wholly replaced', () => {
  const [old, fresh] = ['a', 'b'].map((letter) =>
    Array.from({ length: 100_000 }, (_, i) => `${letter}${i}\n`).join(''),
  );
  expect(changedFiles(sourceOf({ a: old }), sourceOf({ a: fresh }))).toMatchObject([{ added: 1e5, removed: 1e5 }]);
});

test('a long line is cut between characters', () => {
  const text = `x${'\u{e0041}'.repeat(3000)}`;
  const rows = rowsOf({ path: '', text }).map(textOf);
  expect([rows.join(''), rows.every((row) => row.isWellFormed())]).toEqual([text, true]);
  expect(rows.length).toBeGreaterThan(1);
});

test('code behind a line separator is not coloured as the comment before it', async () => {
  const text = '// note\u2028return';
  const { of, classes } = await coloursOf('a.ts', text);
  expect([classes[of[3]], classes[of[text.length - 1]]]).toEqual(['tok-comment', 'tok-keyword']);
});
