// From a piece as its author wrote it to one with every orientation as points.
import { checkSprite } from '../assets.ts';
import * as check from '../check.ts';
import { Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { PieceDefinition, Point } from '../plugin-api.ts';
import { nearest } from '../suggest.ts';

export interface FullDefinition extends PieceDefinition {
  states: readonly (readonly Point[])[];
}

export interface Bounds {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

const FIELDS = ['id', 'shape', 'pivot', 'states', 'rotatable', 'color', 'edgeColor'];
const REACH = LIMITS.maxRows;

/** Equal for two lists of the same cells, in any order. */
export function keyOfCells(cells: readonly Point[]): string {
  return cells.map(String).sort().join(' ');
}

export function boundsOf(points: readonly Point[]): Bounds {
  const bounds = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (const [x, y] of points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.min(bounds.bottom, y);
    bounds.top = Math.max(bounds.top, y);
  }
  return bounds;
}

/** The filled cells of a picture, in reading order, with (0, 0) at its bottom left. */
export function readPicture(value: unknown, field: string): { points: Point[]; width: number; height: number } {
  const rows = check.list(value, field, LIMITS.maxRows, (row, at) => [...check.text(row, at, 2 * REACH)]);
  const width = rows[0]?.length ?? 0;
  const points: Point[] = [];
  rows.forEach((row, index) => {
    if (row.length !== width) {
      throw new Refusal(
        'wrong-value',
        { field, row: index + 1 },
        `${field} is ragged: row ${index + 1} is ${row.length} wide and row 1 is ${width}. Pad the rows with ".".`,
      );
    }
    row.forEach((character, x) => {
      if (character !== '.' && character !== ' ') points.push([x, rows.length - 1 - index]);
    });
  });
  return { points, width, height: rows.length };
}

export function checkPoint(value: unknown, field: string): Point {
  if (!Array.isArray(value) || value.length !== 2) return check.refuse(field, 'a point [x, y]', value);
  return [check.whole(value[0], `${field}[0]`, -REACH, REACH), check.whole(value[1], `${field}[1]`, -REACH, REACH)];
}

function readShape(value: unknown, field: string): { points: Point[]; box: Bounds } {
  if (!Array.isArray(value)) return check.refuse(field, "a list of rows, such as ['.#.', '###'], or of points", value);
  const picture = typeof value[0] === 'string' ? readPicture(value, field) : undefined;
  const count = (picture?.points ?? value).length;
  if (count === 0) throw new Refusal('wrong-value', { field }, `${field} is empty. Draw its cells with "#".`);
  if (count > LIMITS.cellsInPiece)
    throw new Refusal(
      'over-limit',
      { what: field, limit: LIMITS.cellsInPiece },
      `${field} has ${count} cells; the limit is ${LIMITS.cellsInPiece}.`,
    );
  if (picture) {
    return { points: picture.points, box: { left: 0, bottom: 0, right: picture.width - 1, top: picture.height - 1 } };
  }
  const points = check.list(value, field, count, checkPoint);
  if (new Set(points.map(String)).size < count)
    throw new Refusal('wrong-value', { field }, `${field} lists a cell twice.`);
  return { points, box: boundsOf(points) };
}

function defaultPivot({ left, right, bottom, top }: Bounds): Point {
  const span = Math.max(right - left, top - bottom);
  const padLeft = Math.floor((span - (right - left)) / 2);
  const padBelow = Math.ceil((span - (top - bottom)) / 2);
  return [left - padLeft + span / 2, bottom - padBelow + span / 2];
}

function checkPivot(value: unknown, field: string): Point {
  if (!Array.isArray(value) || value.length !== 2) return check.refuse(field, 'a point [x, y]', value);
  const [x, y] = value.map((part, index) => check.number(part, `${field}[${index}]`, -REACH, REACH));
  if ((x * 2) % 1 !== 0 || (x - y) % 1 !== 0 || (y * 2) % 1 !== 0) {
    throw new Refusal(
      'wrong-value',
      { field },
      `${field} must be both whole or both halves, or a turn would leave the grid; it is [${x}, ${y}].`,
    );
  }
  return [x, y];
}

function fourTurns(points: Point[], [pivotX, pivotY]: Point): Point[][] {
  const states = [points];
  for (let turn = 0; turn < 3; turn++) {
    states.push(states[turn].map(([x, y]) => [pivotX + (y - pivotY) + 0, pivotY - (x - pivotX) + 0]));
  }
  return states;
}

function complete(id: string, given: Record<string, unknown>): FullDefinition {
  // Other fields are the author's own business, unless they look like a slip.
  for (const name of Object.keys(given))
    if (!FIELDS.includes(name) && nearest(name, FIELDS)) check.known(name, 'field', FIELDS);
  const shape = check.optional(given.shape, 'shape', readShape);
  // The default is not written back, or it would outlive a shape that a plugin replaces.
  const pivot = check.optional(given.pivot, 'pivot', checkPivot);
  const states =
    given.states === undefined
      ? shape && fourTurns(shape.points, pivot ?? defaultPivot(shape.box))
      : check.list(given.states, 'states', LIMITS.statesInPiece, (state, field) => readShape(state, field).points);
  if (!states?.length)
    throw new Refusal('wrong-value', { field: 'shape' }, 'it needs a shape, or at least one entry in states.');
  return {
    id,
    shape: given.shape as PieceDefinition['shape'],
    pivot,
    states,
    rotatable: check.optional(given.rotatable, 'rotatable', check.boolean),
    color: check.optional(given.color, 'color', check.color),
    edgeColor: check.optional(given.edgeColor, 'edgeColor', check.color),
    ...(given.sprite !== undefined && { sprite: checkSprite(given.sprite, 'sprite') }),
  };
}

export function checkDefinition(value: unknown, field: string): FullDefinition {
  const given = check.record(value, field);
  const id = check.matching(given.id, `${field}.id`, /^\P{Cc}{1,200}$/u, 'a text of 1 to 200 characters');
  try {
    return complete(id, given);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(error.code, { ...error.values, piece: id }, `piece "${id}" in ${field}: ${error.message}`, [
      'pieces',
      id,
      ...error.near,
    ]);
  }
}

export function checkDefinitions(value: unknown, field: string): FullDefinition[] {
  const definitions = check.list(value, field, LIMITS.definitions, checkDefinition);
  const seen = new Set<string>();
  for (const { id } of definitions) {
    if (seen.has(id)) {
      throw new Refusal(
        'duplicate',
        { what: 'piece', name: id },
        `${field} has a duplicate: two pieces with the id "${id}". Rename one.`,
        ['pieces', id, id],
      );
    }
    seen.add(id);
  }
  return definitions;
}
