// The time for a piece, when a warm process verifies the same keys.
import { isDeepStrictEqual } from 'node:util';
import { frameOf, readLog } from '../../../core/timeline/log.ts';
import { record, stackWith } from '../games.ts';
import { report } from '../measure.ts';
import { importFrom } from '../release.ts';
import type { Builds } from './builds.ts';

const PIECES = 5000;
const ROUNDS = 15;
const WARM_UP = 5;
const FILES = ['host/index.ts', 'host/package.ts', 'core/replay/read.ts', 'core/replay/verify.ts'];

/** The file of a game that this build plays with its own plugins. */
async function playIn(build, { seed, log, frames }): Promise<Uint8Array> {
  const game = await build.openGame('guideline', { seed });
  for (const { time, action, down } of readLog(log)) {
    game.tick(frameOf(time) - game.stats.frames);
    if (down) game.press(action);
    else game.release(action);
  }
  game.tick(frames - game.stats.frames);
  const file = game.replay();
  game.close();
  return file;
}

/** Returns a function that gives microseconds a piece. */
function verifier(build, file: Uint8Array, expected) {
  const replay = build.readReplay(file);
  return () => {
    const { stats, picture, simulationMs } = build.verifyReplay(build.sandbox(), replay, () => performance.now());
    if (!isDeepStrictEqual({ stats, picture }, { stats: expected.stats, picture: expected.picture }))
      throw new Error('The same keys gave another game.');
    return (1000 * simulationMs) / PIECES;
  };
}

export async function verify({ commit, before, now }: Builds): Promise<void> {
  const keys = record(stackWith('guideline'), PIECES);
  if (keys.claim.stats.pieces !== PIECES) throw new Error(`The bot lost after ${keys.claim.stats.pieces} pieces.`);
  const [older, newer] = [await importFrom(before, FILES), await importFrom(now, FILES)];
  const oldFile = await playIn(older, keys);
  const timers = [
    verifier(older, oldFile, keys.claim),
    verifier(newer, await playIn(newer, keys), keys.claim),
    verifier(newer, oldFile, keys.claim),
  ];
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, () => timers.map((time) => time())).slice(WARM_UP);
  const times = (index: number) => rounds.map((round) => round[index]);
  const ratios = (index: number) => rounds.map((round) => round[index] / round[0]);
  report(`a piece of guideline in ${commit}`, times(0), 'µs');
  report('the same now', times(1), 'µs');
  report('as a ratio', ratios(1), 'times', { atMost: 0.6 });
  report(`with the plugins of ${commit}`, ratios(2), 'times', { atMost: 1 });
}
