import { expect, test } from 'vitest';
import { probe } from './probe.ts';

const dots = (count) => `Array.from({ length: ${count} }, (_, n) => ({ id: 'p' + n, shape: ['#'] }))`;
const block = (rows) => `pieces: [{ id: 'x', shape: Array(${rows}).fill('##########') }]`;
const chain = (steps) => `clear(e, g) { if (e.chain < ${steps}) { g.board.set(0, 30, grey); e.cells.push([0, 30]); } }`;
const message = (bytes) => `lock(e, g) { g.send('x'.repeat(${bytes - 2})); }`;
const padding = (bytes) => `/*${'x'.repeat(bytes)}*/`;

async function dropOne(fields) {
  const game = await probe(fields);
  game.tap('hardDrop');
  return game.stats.pieces;
}

test.each([
  ['source', padding(1_040_000), padding(1_050_000), '1 MB'],
  ['width', 'rules: { width: 100 }', 'rules: { width: 101 }', '2 to 100'],
  ['narrowness', `role: 'pieces', pieces: ${dots(1)}, rules: { width: 2 }`, 'rules: { width: 1 }', '2 to 100'],
  ['rows', 'rules: { height: 180 }', 'rules: { height: 181 }', '4 to 200'],
  ['lowness', 'rules: { height: 2, hiddenRows: 2 }', 'rules: { height: 2, hiddenRows: 1 }', '4 to 200'],
  ['cells in a piece', block(10), block(11), 'the limit is 100'],
  ['definitions', `pieces: ${dots(1993)}`, `pieces: ${dots(1994)}`, 'at most 2000'],
  ['steps in a chain', chain(1000), chain(1001), 'the limit is 1000'],
  ['a message', message(4096), message(4097), '4 KB'],
])('the limit on %s can be reached, and is named when passed', async (_, within, beyond, name) => {
  expect(await dropOne(within)).toBe(1);
  await expect(dropOne(beyond)).rejects.toThrow(name);
});
