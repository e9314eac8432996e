// How the cost of running a replay again depends on its plugins and its length. against/verify.ts has the target.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeReplay } from '../../core/replay/file.ts';
import { stackOfReplay, timelineOfReplay, verifyReplay } from '../../core/replay/verify.ts';
import { DIST, ROOT, sandbox } from '../../host/package.ts';
import { record, stackWith } from './games.ts';
import { collectGarbage, report } from './measure.ts';

const PIECES = 5000;
const ROUNDS = 9;

/** `guideline` with five small plugins more, each of which has these fields too. */
function withBonuses(fields: string) {
  const hook = 'score(event) { if (event.rows.length > 0) event.points += 1; }';
  const ids = [1, 2, 3, 4, 5].map((n) => `bonus-${n}`);
  const plugins = ids.map((id) => `export default { id: '${id}', ${hook}, ${fields} };`);
  return stackWith(['guideline', ...ids].join('+'), plugins);
}

/** Every plugin of `guideline` under another id, and so another hash. */
function renamedGuideline() {
  const { entries } = stackWith('guideline');
  // A service keeps its name, though a plugin may have the same.
  const ids = new RegExp(
    `(?<!needs: \\[|service(?:<\\w+>)?\\()'(${entries.map(({ plugin }) => plugin.manifest.id).join('|')})'`,
    'g',
  );
  const copies = entries.map(({ plugin: { source } }) => {
    const files = { ...source.files, [source.entry]: source.files[source.entry].replace(ids, "'copy-of-$1'") };
    return { ...source, files };
  });
  return stackWith('copy-of-guideline', copies);
}

function playedToTheEnd(stack, pieces: number) {
  const replay = record(stack, pieces);
  if (replay.claim.stats.pieces !== pieces) throw new Error(`The bot lost after ${replay.claim.stats.pieces} pieces.`);
  return replay;
}

function msAPiece(replay): number {
  return verifyReplay(sandbox(), replay, () => performance.now()).simulationMs / replay.claim.stats.pieces;
}

/** Resident megabytes gained between the first tenth of a replay and its end. */
function growthDuring(replay): number {
  const timeline = timelineOfReplay(sandbox(), stackOfReplay(sandbox(), replay), replay);
  const [early, late] = [Math.floor(replay.frames / 10), replay.frames].map((frame) => {
    timeline.runTo(frame);
    collectGarbage();
    return process.memoryUsage.rss();
  });
  timeline.session.close();
  return (late - early) / 2 ** 20;
}

/** What a person sees from `minosmith verify`, where V8 is still compiling the engine and QuickJS as they run. */
function coldMsAPiece(replay): number {
  const file = join(ROOT, '.build', 'bench.replay');
  writeFileSync(file, writeReplay(replay));
  const output = execFileSync(process.execPath, [join(DIST, 'cli.js'), 'verify', file, '--json'], { encoding: 'utf8' });
  return JSON.parse(output).simulationMs / replay.claim.stats.pieces;
}

export default async function run() {
  const replays = {
    plain: playedToTheEnd(stackWith('guideline'), PIECES),
    renamed: playedToTheEnd(renamedGuideline(), PIECES),
    bonuses: playedToTheEnd(withBonuses(''), PIECES),
    picky: playedToTheEnd(withBonuses('when: { score: { cleared: true } }'), PIECES),
    long: playedToTheEnd(stackWith('guideline'), 10 * PIECES),
  };
  msAPiece(replays.plain);
  // Each round has them all, so that a machine that slows down slows both sides of a ratio.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    cold: coldMsAPiece(replays.plain),
    ...Object.fromEntries(Object.entries(replays).map(([name, replay]) => [name, msAPiece(replay)])),
  }));
  const ratios = (over: string, under: string) => rounds.map((round) => round[over] / round[under]);
  const microseconds = (name: string) => rounds.map((round) => 1000 * round[name]);
  report('a 5,000-piece guideline replay', microseconds('plain'), 'µs a piece');
  report('the same in a new process', microseconds('cold'), 'µs a piece');
  report('the same with every plugin renamed', ratios('renamed', 'plain'), 'times that');
  report('the same with five more score hooks', ratios('bonuses', 'plain'), 'times that', { atMost: 1.3 });
  report('the same when those have a condition', ratios('picky', 'plain'), 'times that', { atMost: 1.3 });
  report('ten times as long', ratios('long', 'plain'), 'times that, a piece', { atMost: 1.2 });
  report(
    'memory gained over its last nine tenths',
    [1, 2, 3].map(() => growthDuring(replays.long)),
    'MB',
  );
}
