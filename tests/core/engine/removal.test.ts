import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Board } from '../../../core/engine/board.ts';
import { FALLS, remove } from '../../../core/engine/removal.ts';

const [WIDTH, HEIGHT] = [5, 8];
const SIZE = WIDTH * HEIGHT;

function bodiesOf(cells, fall) {
  const joined = (a, b) =>
    fall !== 'cells' && Math.abs(a.x - b.x) + Math.abs(a.y - b.y) === 1 && (fall === 'sticky' || a.group === b.group);
  let bodies = [];
  for (const cell of cells.filter(({ fixed }) => !fixed)) {
    const touching = bodies.filter((body) => body.some((other) => joined(cell, other)));
    bodies = [...bodies.filter((body) => !touching.includes(body)), [cell, ...touching.flat()]];
  }
  return bodies;
}

/** A row at a time: whatever does not rest on the floor, however indirectly, drops. */
function dropBodies(cells, fall) {
  const bodies = bodiesOf(cells, fall);
  for (;;) {
    const resting = cells.filter(({ fixed }) => fixed);
    const rests = ({ x, y }) => y === 0 || resting.some((other) => other.x === x && other.y === y - 1);
    const next = () => bodies.find((body) => !resting.includes(body[0]) && body.some(rests));
    for (let body = next(); body; body = next()) resting.push(...body);
    if (resting.length === cells.length) return;
    for (const cell of cells) if (!resting.includes(cell)) cell.y--;
  }
}

function model(before, rows, indexes, fall) {
  const at = (x, y) => before.find((cell) => cell.x === x && cell.y === y);
  const goes = (x, y) => rows.includes(y) || (indexes.includes(y * WIDTH + x) && at(x, y) !== undefined);
  const cells = before.filter(({ x, y }) => !goes(x, y)).map((cell) => ({ ...cell }));
  if (fall === 'rows') {
    for (const cell of cells.filter(({ fixed }) => !fixed)) {
      for (let y = cell.y - 1; y >= 0 && (goes(cell.x, y) || !at(cell.x, y)?.fixed); y--) if (goes(cell.x, y)) cell.y--;
    }
  } else if (fall !== 'none') dropBodies(cells, fall);
  return cells;
}

const anyCell = fc.record({ group: fc.constantFrom(undefined, 0, 1), fixed: fc.nat(11).map((n) => n === 5) });
const anyBoard = fc.array(fc.option(anyCell, { freq: 2 }), { minLength: SIZE, maxLength: SIZE });
const few = (below) => fc.array(fc.nat(below - 1), { maxLength: 3 });

test.each(FALLS)("the fall '%s' matches a naive model", (fall) => {
  fc.assert(
    fc.property(anyBoard, few(HEIGHT), few(SIZE), (grid, rows, indexes) => {
      const board = new Board({
        styles: new Uint16Array(SIZE),
        groups: new Int32Array(SIZE),
        written: new Int32Array(SIZE),
      });
      board.resize(WIDTH, HEIGHT);
      const cells = grid.flatMap((cell, n) =>
        cell ? [{ ...cell, color: '#888', tag: `${n}`, x: n % WIDTH, y: Math.floor(n / WIDTH) }] : [],
      );
      for (const cell of cells) board.set(cell.x, cell.y, cell, 0);
      remove(board, rows, indexes, fall);
      const expected = Array(SIZE).fill(undefined);
      for (const { x, y, tag } of model(cells, rows, indexes, fall)) expected[y * WIDTH + x] = tag;
      expect(expected.map((_, n) => board.get(n % WIDTH, Math.floor(n / WIDTH))?.tag)).toEqual(expected);
    }),
    { numRuns: 400 },
  );
});
