import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FALLS } from '../../../core/engine/removal.ts';
import { checkDefinition } from '../../../core/engine/shapes.ts';
import { BUILT_IN_ACTIONS } from '../../../core/engine/state.ts';
import { writeReplay } from '../../../core/replay/file.ts';
import { readReplay } from '../../../core/replay/read.ts';
import { outcomeOf, replayOf } from '../../../core/replay/replay.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';
import { plugin } from '../../support/files.ts';

const anyShape = fc.uniqueArray(fc.tuple(fc.nat(2), fc.nat(2)), { minLength: 1, maxLength: 5, selector: String });
const anyPivot = fc.tuple(fc.nat(3), fc.nat(3), fc.constantFrom(0, 0.5)).map(([x, y, half]) => [x + half, y + half]);
const anyPiece = fc.record({ shape: anyShape, pivot: anyPivot }, { requiredKeys: ['shape'] });

const anyGame = fc.record({
  seed: fc.nat(),
  pieces: fc.array(anyPiece, { minLength: 1, maxLength: 6 }),
  fall: fc.constantFrom(...FALLS),
  rules: fc.record({
    width: fc.integer({ min: 3, max: 7 }),
    gravity: fc.constantFrom(0, 1 / 7, 1.5, 20),
    lockDelay: fc.constantFrom(0, 5, 'gravity'),
    spawnDelay: fc.nat(2),
    clearDelay: fc.nat(2),
    softDropLocks: fc.boolean(),
    hardDrop: fc.constantFrom('lock', 'land'),
  }),
  handling: fc.record({ das: fc.constantFrom(0, 1.5, 6), arr: fc.constantFrom(0, 0.3, 2), dasCut: fc.nat(1) }),
  keys: fc.array(fc.tuple(fc.nat(40), fc.constantFrom(...BUILT_IN_ACTIONS), fc.boolean()), {
    minLength: 200,
    maxLength: 300,
  }),
});

function playOut({ seed, pieces, fall, rules, handling, keys }, afterEach = (_session) => {}) {
  const path = plugin(
    'random',
    `role: 'pieces', pieces: ${JSON.stringify(pieces.map((piece, n) => ({ id: `p${n}`, ...piece })))}, rules: ${JSON.stringify(rules)},
    setup(e, g) { g.stats.cells = 0; }, clear(e) { e.fall = '${fall}'; },
    lock(e, g) { g.stats.cells += e.cells.length; }, score(e, g) { g.stats.cells -= e.removed.length; }`,
  );
  const session = new Session(sandbox(), resolveLocal(`bag+srs+${path}`), { seed, handling });
  let time = 0;
  for (const [wait, action, down] of keys) {
    time += wait;
    session.apply({ kind: 'key', action, down, time });
    afterEach(session);
  }
  return session;
}

test('pieces never overlap, cells are conserved, and the game repeats from its inputs and from its replay', () => {
  let lines = 0;
  fc.assert(
    fc.property(anyGame, (game) => {
      const session = playOut(game, ({ state, game: { stats } }) => {
        expect(state.inPlay === null || state.board.fits(state.inPlay)).toBe(true);
        expect(state.board.styles.filter(Boolean).length).toBe(stats.cells);
      });
      const outcome = outcomeOf(session);
      lines += outcome.stats.lines;
      expect(outcome.result?.fault).toBeUndefined();
      expect(playOut(game).view()).toEqual(session.view());
      expect(verifyReplay(sandbox(), readReplay(writeReplay(replayOf(session))))).toMatchObject(outcome);
    }),
    { numRuns: 40 },
  );
  expect(lines).toBeGreaterThan(20);
});

test('four turns bring any piece back, on whole cells and in their order', () => {
  fc.assert(
    fc.property(anyShape, anyPivot, (shape, pivot) => {
      let points = shape;
      for (let turn = 0; turn < 4; turn++)
        points = checkDefinition({ id: 'x', shape: points, pivot }, 'piece').states[1] as never;
      expect(points).toEqual(shape);
      expect(checkDefinition({ id: 'x', shape }, 'piece').states.flat(2).every(Number.isInteger)).toBe(true);
    }),
  );
});
