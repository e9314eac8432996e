// The fixtures were recorded by the first release, whose sandbox ran out a little sooner or later than this one.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeReplay } from '../../../core/replay/file.ts';
import { readReplay } from '../../../core/replay/read.ts';
import { replayOf } from '../../../core/replay/replay.ts';
import { openVerified } from '../../../core/replay/verify.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';
import { folderWith, pluginText } from '../../support/files.ts';
import { botGame, verifyFile } from './games.ts';

const fixture = (kind) => readFileSync(`tests/fixtures/out-of-${kind}-1.replay`);

test.each(['time', 'memory'])('a released replay that ran out of %s verifies as it was', (kind) => {
  const { claim } = readReplay(fixture(kind));
  expect(claim.result.fault.kind).toBe(kind);
  expect(verifyFile(fixture(kind))).toMatchObject({ ...claim, result: { outcome: 'lost', fault: { kind } } });
});

test('it ends in the same place each time that it is watched', () => {
  const replay = readReplay(fixture('memory'));
  const timeline = openVerified(sandbox(), replay, {});
  timeline.seek(replay.frames - 1);
  expect(timeline.session.result).toBeNull();
  timeline.seek(replay.frames + 100);
  expect([timeline.frame, timeline.session.result]).toEqual([replay.frames, replay.claim.result]);
});

test('its stats are still held to its inputs', () => {
  const replay = readReplay(fixture('memory'));
  replay.claim.stats.score += 1000;
  expect(() => verifyFile(writeReplay(replay))).toThrow(/score is said to be/);
});

test.each(['time', 'memory'])('a game that was far from running out of %s cannot claim that it did', (kind) => {
  const replay = replayOf(botGame('guideline', 10));
  replay.claim.result = readReplay(fixture(kind)).claim.result;
  expect(() => verifyFile(writeReplay(replay))).toThrow(/said to be lost \(fault\) but is unfinished/);
});

/** A game that runs out in `lock`, under this share of the usual fuel. */
function ranOut(lock: string, budget = 1) {
  const folder = folderWith({ 'heavy.ts': pluginText('heavy', `lock(event, game) { ${lock} },`) });
  const session = new Session(sandbox(), resolveLocal(`guideline+${folder}/heavy.ts`), { seed: 1, budget });
  session.tick(5);
  session.tap('hardDrop');
  expect(session.result.fault.kind).toMatch(/time|memory/);
  return replayOf(session);
}

const WORK = 'for (let n = 0; n < 1e7; n++);';
const FILL = 'const kept = []; for (let n = 0; n < 140; n++) kept.push(new Uint8Array(1e5));';

test.each([
  ['with more fuel it would win', `${WORK} game.end('won');`, 1],
  ['with more memory it would win', `${FILL} game.end('won');`, 1],
  ['a stat was on its way up and back', `game.stats.score += 500; ${WORK} game.stats.score -= 500;`, 1],
  ['a leaner sandbox lets it win', "for (let n = 0; n < 5e6; n++); game.end('won');", 0.1],
  ['a leaner sandbox lets it add a stat', 'for (let n = 0; n < 5e6; n++); game.stats.late = 1;', 0.1],
])('a game that ran out verifies and ends as it did, though %s', (_, lock, budget) => {
  const replay = ranOut(lock, budget);
  expect(verifyFile(writeReplay(replay))).toMatchObject(replay.claim);
  const timeline = openVerified(sandbox(), replay, {});
  timeline.seek(0);
  timeline.seek(replay.frames);
  expect(timeline.session.result).toMatchObject({ outcome: 'lost', reason: 'fault' });
});
