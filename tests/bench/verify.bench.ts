// What it costs to run a replay again.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeReplay } from '../../core/replay/file.ts';
import { stackOfReplay, timelineOfReplay, verifyReplay } from '../../core/replay/verify.ts';
import { DIST, ROOT, sandbox } from '../../host/package.ts';
import { record, stackWith } from './games.ts';
import { collectGarbage, emptyCallTimer, report } from './measure.ts';

const PIECES = 5000;
const ROUNDS = 9;

const BONUSES = [1, 2, 3, 4, 5].map(
  (n) => `export default { id: 'bonus-${n}', score(event) { if (event.rows.length > 0) event.points += ${n}; } };`,
);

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
  const emptyCall = await emptyCallTimer();
  const replays = {
    plain: playedToTheEnd(stackWith('guideline'), PIECES),
    renamed: playedToTheEnd(renamedGuideline(), PIECES),
    bonuses: playedToTheEnd(stackWith('guideline+bonus-1+bonus-2+bonus-3+bonus-4+bonus-5', BONUSES), PIECES),
    long: playedToTheEnd(stackWith('guideline'), 10 * PIECES),
  };
  msAPiece(replays.plain);
  // The unit is timed beside each sample, so that a machine that slows down slows both.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    unit: emptyCall(),
    cold: coldMsAPiece(replays.plain),
    ...Object.fromEntries(Object.entries(replays).map(([name, replay]) => [name, msAPiece(replay)])),
  }));
  const ratios = (over: string, under: string) => rounds.map((round) => round[over] / round[under]);
  report(
    'an empty call',
    rounds.map(({ unit }) => unit * 1000),
    'µs',
  );
  report('a 5,000-piece guideline replay', ratios('plain', 'unit'), 'calls a piece', { atMost: 80 });
  report('the same in a new process', ratios('cold', 'unit'), 'calls a piece');
  report('the same with every plugin renamed', ratios('renamed', 'plain'), 'times that');
  report('the same with five more score hooks', ratios('bonuses', 'plain'), 'times that', { atMost: 1.3 });
  report('ten times as long', ratios('long', 'plain'), 'times that, a piece', { atMost: 1.2 });
  report(
    'memory gained over its last nine tenths',
    [1, 2, 3].map(() => growthDuring(replays.long)),
    'MB',
  );
}
