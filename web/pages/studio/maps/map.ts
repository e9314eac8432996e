// A map as the editor holds it.
import * as check from '../../../../core/check.ts';
import { checkCell, checkPaint } from '../../../../core/engine/cells.ts';
import { BOARD_CELLS, LIMITS } from '../../../../core/limits.ts';
import type { Cell, DealtPiece, Point } from '../../../../core/plugin-api.ts';
import { type Credit, checkCredit } from '../../../../core/stack/manifest.ts';
import type { Setting } from '../../../game/worker/practice.ts';

export const LONGEST_NAME = 40;
export const LONGEST_DESCRIPTION = 200;
export const MOST_PIECES = 500;
export const MOST_COUNT = 1_000_000;

const times = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** `counts` labels the number of a goal that has one. */
export const GOALS = {
  painted: { label: 'Clear the painted cells', howTo: () => 'Clear every cell that is there at the start.' },
  empty: { label: 'Empty the board', howTo: () => 'Leave no cell on the board.' },
  lines: { label: 'Clear lines', counts: 'Lines', howTo: (count: number) => `Clear ${times(count, 'line')}.` },
  spins: {
    label: 'Clear with spins',
    counts: 'Spins',
    howTo: (count: number) => `Make ${times(count, 'clear')} with a spin.`,
  },
  score: { label: 'Reach a score', counts: 'Points', howTo: (count: number) => `Score ${times(count, 'point')}.` },
};
export type Goal = keyof typeof GOALS;

/** All that decides how a map plays. */
export interface Puzzle extends Setting {
  /** The variant that it stands on. */
  game: string;
  /** The game deals on when the queue is used up. */
  endless: boolean;
  goal: Goal;
  count: number;
}

export interface GameMap {
  name: string;
  description: string;
  /** Of its plugin, once that is published. */
  id: string | null;
  remixOf?: Credit;
  puzzle: Puzzle;
  /** Its author has won it as it is now. */
  solved: boolean;
}

export function newMap(game: string, setting?: Setting): GameMap {
  const puzzle: Puzzle = {
    game,
    cells: [],
    queue: [],
    held: null,
    endless: false,
    goal: 'painted',
    count: 1,
    ...setting,
  };
  if (setting?.cells.length === 0) puzzle.goal = 'lines';
  return { name: 'My map', description: '', id: null, puzzle, solved: false };
}

function checkDealt(value: unknown, field: string): DealtPiece {
  const { id, paint } = check.record(value, field);
  return {
    id: check.text(id, `${field}.id`),
    ...(paint !== undefined && { paint: checkPaint(paint, `${field}.paint`) }),
  };
}

export function checkSetting(given: Record<string, unknown>): Setting {
  const cells = check.list(given.cells, 'cells', BOARD_CELLS, (value, field) => {
    const { x, y, cell } = check.record(value, field);
    // A map marks its cells with data of its own, and has no groups.
    const { data, group, ...kept } = checkCell(cell, `${field}.cell`);
    return {
      x: check.whole(x, `${field}.x`, 0, LIMITS.maxWidth - 1),
      y: check.whole(y, `${field}.y`, 0, LIMITS.maxRows - 1),
      cell: kept,
    };
  });
  const queue = check.list(given.queue, 'queue', MOST_PIECES, checkDealt);
  return { cells, queue, held: given.held === null ? null : checkDealt(given.held, 'held') };
}

export function checkMap(given: Record<string, unknown>): GameMap {
  const puzzle = check.record(given.puzzle, 'puzzle');
  return {
    name: check.text(given.name, 'name'),
    description: check.text(given.description, 'description', LIMITS.longText),
    id: given.id === null ? null : check.text(given.id, 'id'),
    ...(given.remixOf !== undefined && { remixOf: checkCredit(given.remixOf, 'remixOf') }),
    puzzle: {
      game: check.text(puzzle.game, 'game', LIMITS.sourceBytes),
      ...checkSetting(puzzle),
      endless: check.boolean(puzzle.endless, 'endless'),
      goal: check.oneOf(puzzle.goal, 'goal', Object.keys(GOALS) as Goal[]),
      count: check.whole(puzzle.count, 'count', 1, MOST_COUNT),
    },
    solved: check.boolean(given.solved, 'solved'),
  };
}

export function withCells({ cells }: Setting, points: readonly Point[], cell: Cell | null): Setting['cells'] {
  const others = cells.filter(({ x, y }) => !points.some((point) => point[0] === x && point[1] === y));
  return cell ? [...others, ...points.map(([x, y]) => ({ x, y, cell }))] : others;
}

export function isSame(a: Puzzle, b: Puzzle): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
