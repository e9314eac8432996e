// The fixtures were recorded by the first release, whose sandbox ran out a little sooner or later than this one.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeReplay } from '../../../core/replay/file.ts';
import { readReplay } from '../../../core/replay/read.ts';
import { replayOf } from '../../../core/replay/replay.ts';
import { openVerified } from '../../../core/replay/verify.ts';
import { sandbox } from '../../../host/package.ts';
import { botGame, verifyFile } from './games.ts';

const fixture = (kind) => readFileSync(`tests/fixtures/out-of-${kind}-1.replay`);

test.each(['time', 'memory'])('a released replay that ran out of %s verifies as it was', (kind) => {
  const { claim } = readReplay(fixture(kind));
  expect(claim.result.fault.kind).toBe(kind);
  expect(verifyFile(fixture(kind))).toMatchObject(claim);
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
