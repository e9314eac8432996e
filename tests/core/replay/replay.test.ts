import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_IN_ACTIONS } from '../../../core/engine/state.ts';
import { writeReplay } from '../../../core/replay/file.ts';
import { readReplay } from '../../../core/replay/read.ts';
import { outcomeOf, replayOf } from '../../../core/replay/replay.ts';
import { timelineOfReplay } from '../../../core/replay/verify.ts';
import { readLog, writeLog } from '../../../core/timeline/log.ts';
import { sandbox } from '../../../host/package.ts';
import { plugin, pluginText } from '../../support/files.ts';
import { botGame, open, verifyFile } from './games.ts';

test('a log is read back as it was written', () => {
  const input = fc.oneof(
    fc.record({ kind: fc.constant('key'), action: fc.constantFrom(...BUILT_IN_ACTIONS, 'zap'), down: fc.boolean() }),
    fc.record({
      kind: fc.constant('message'),
      plugin: fc.string(),
      sender: fc.nat(9),
      message: fc.string({ unit: 'binary' }),
    }),
    fc.constant({ kind: 'pause' }),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(1_000_000), input)), (steps) => {
      let time = 0;
      const entries = steps.map(([wait, each]) => {
        time += wait;
        return { ...each, time };
      });
      expect([...readLog(writeLog(entries as never))]).toEqual(entries);
    }),
  );
});

test('a replay verifies after its plugin is edited, and after it is deleted', () => {
  const path = plugin(
    'bonus',
    'options: { n: { default: 1, min: 0, max: 9 } }, score(e, g) { e.points += g.options.n; }',
  );
  const session = botGame(`guideline+${path}:n=5`, 20);
  const file = writeReplay(replayOf(session));
  writeFileSync(path, pluginText('bonus'));
  expect(verifyFile(file)).toMatchObject(outcomeOf(session));
  rmSync(path);
  expect(verifyFile(file)).toMatchObject(outcomeOf(session));
});

test("the recorded handling is used, and not the viewer's", () => {
  const session = open('guideline', { das: 2, arr: 0 });
  session.press('right');
  session.tick(3);
  session.tap('hardDrop');
  const timeline = timelineOfReplay(sandbox(), session.stack, readReplay(writeReplay(replayOf(session))), {
    handling: { arr: 5 },
  });
  timeline.runTo(3);
  expect(outcomeOf(timeline.session)).toEqual(outcomeOf(session));
  expect(outcomeOf(session).picture.some((row) => row.endsWith('#'))).toBe(true);
});

test.each([
  ['error', `throw new Error('no')`],
  ['time', 'for (;;) {}'],
])('a game that ends in a fault of kind %s verifies', (kind, body) => {
  const session = open(`guideline+${plugin('bad', `tick(e, g) { if (g.frame === 9) { ${body} } }`)}`);
  session.tick(20);
  expect(verifyFile(writeReplay(replayOf(session))).result.fault).toMatchObject({ kind, frame: 9 });
});

test('a game that was lost by painting over its piece verifies', () => {
  const session = open('guideline');
  session.arrange({ board: Array(40).fill('.#########') });
  session.tick();
  expect(verifyFile(writeReplay(replayOf(session))).result).toEqual({ outcome: 'lost', reason: 'blocked' });
});

// It holds every kind of input. If this fails, the change breaks stored replays: never record it again.
test('the version 1 fixture verifies', () => {
  const file = readFileSync(new URL('../../fixtures/version-1.replay', import.meta.url));
  expect(new Set([...readLog(readReplay(file).log)].map(({ kind }) => kind)).size).toBe(5);
  expect(verifyFile(file).stats).toMatchObject({ score: 16723, lines: 41, pieces: 134, frames: 7645 });
});
