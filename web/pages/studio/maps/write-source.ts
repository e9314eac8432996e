// A map as a plugin. It is only data: a library on the server has the rules.
import type { Cell, DealtPiece } from '../../../../core/plugin-api.ts';
import { printName, type VariantPart } from '../../../../core/stack/variant.ts';
import { literal, slugOf } from '../code-text.ts';
import { GOALS, type Puzzle } from './map.ts';
import type { StoredMap } from './map-list.ts';

/** The library that a map uses, unless its author names another in the code. */
export const LIBRARY = 'map-rules';
export const RANKING = { by: [['frames', 'low']], winnersOnly: true };
const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
/** After those come Chinese characters, of which there are enough for any board. */
const MORE_LETTERS = 0x4e00;

/** The key keeps apart maps of one name, whoever made them. */
export function idOfMap({ id, name, key }: StoredMap): string {
  return id ?? `${slugOf(name)?.slice(0, 40).replace(/-$/, '') ?? 'map'}-${key}`;
}

function layoutOf({ cells, queue, held, endless, goal, count }: Puzzle, width: number): string[] {
  const letters = new Map<string, string>();
  const letterOf = (cell: Partial<Cell> | null | undefined): string => {
    if (!cell) return '.';
    const text = literal(cell);
    const letter = letters.get(text) ?? LETTERS[letters.size] ?? String.fromCharCode(MORE_LETTERS + letters.size);
    letters.set(text, letter);
    return letter;
  };
  const rows: (Cell | undefined)[][] = [];
  for (const { x, y, cell } of cells) {
    while (rows.length <= y) rows.push(Array.from({ length: width }));
    rows[y][x] = cell;
  }
  const board = rows.reverse().map((row) => `  '${row.map(letterOf).join('')}',`);
  const named = ({ id, paint }: DealtPiece): unknown => (paint ? [id, paint.map(letterOf).join('')] : id);
  const pieces = [`queue: ${literal(queue.map(named))},`, ...(held ? [`held: ${literal(named(held))},`] : [])];
  const legend = [...letters].map(([cell, letter]) => `  ${letter}: ${cell},`);
  return [
    ...(board.length > 0 ? ['board: [', ...board, '],'] : ['board: [],']),
    ...(legend.length > 0 ? ['cells: {', ...legend, '},'] : []),
    ...pieces,
    ...(endless ? ['endless: true,'] : []),
    `goal: '${goal}',`,
    ...('counts' in GOALS[goal] ? [`count: ${count},`] : []),
  ];
}

/** `parts` name its game, whose board is `width` wide. */
export function writeSource(map: StoredMap, parts: readonly VariantPart[], width: number): string {
  const { puzzle } = map;
  const howTo = GOALS[puzzle.goal].howTo(puzzle.count);
  const use = parts.map((part) =>
    Object.keys(part.options).length > 0 ? [printName(part), part.options] : printName(part),
  );
  const credit = map.remixOf ? `\n  remixOf: ${literal(map.remixOf)},` : '';
  return `import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: ${literal(idOfMap(map))},
  name: ${literal(map.name.trim() || 'A map')},${credit}
  description: ${literal(map.description.trim() || howTo)},
  howTo: ${literal(howTo)},
  category: 'Maps',
  playable: true,
  role: 'goal',
  base: ${literal(parts[0].name)},
  use: ${literal([...use, LIBRARY])},
  ranking: ${literal(RANKING)},
  provides: {
    map: () => ({
      ${layoutOf(puzzle, width).join('\n      ')}
    }),
  },
});
`;
}
