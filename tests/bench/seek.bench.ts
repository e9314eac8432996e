// What it costs to go back in a long game, beside running it whole.
import { toBase64 } from '../../core/base64.ts';
import { Prediction } from '../../core/match/prediction.ts';
import { createRandom } from '../../core/random.ts';
import { writeReplay } from '../../core/replay/file.ts';
import { openVerified, verifyReplay } from '../../core/replay/verify.ts';
import { SNAPSHOT_BYTES } from '../../core/timeline/snapshots.ts';
import { openReplay } from '../../host/index.ts';
import { sandbox } from '../../host/package.ts';
import { PracticeGame } from '../../web/game/worker/practice.ts';
import { ReplayViewer } from '../../web/game/worker/replay-viewer.ts';
import { record, stackWith } from './games.ts';
import { collectGarbage, median, percentile, report, timed } from './measure.ts';

const PIECES_AN_HOUR = 9000;
const TRIES = 200;
const PASSES = 3;

function heldMegabytes(): number {
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

/** Each way of going back, as a function that does it once. */
async function waysBack(stack, replay) {
  const { log, frames, seed } = replay;
  const file = writeReplay(replay);
  const random = createRandom(1);
  const anyFrame = () => Math.floor(random() * frames);
  const [viewer, headless] = [new ReplayViewer(sandbox(), file), await openReplay(file)];
  const practice = new PracticeGame(sandbox(), stack, { seed });
  practice.goTo({ log, frame: frames });
  const sync = { type: 'sync', log: toBase64(log), frame: frames - 60, taken: 0, heard: 0, mail: [], final: null };
  const room = new Prediction(sandbox(), stack, { round: 0, seed }, sync);
  room.advanceTo(frames);
  const late = { kind: 'message', plugin: 'guideline', sender: 1, message: 0, time: 16 * (frames - 30) };
  let shown = frames;
  return {
    'a seek to any frame': () => viewer.show(anyFrame(), false),
    'a step back': () => viewer.show(--shown, false),
    'a headless game at any frame': () => headless.at(anyFrame()).close(),
    'an undo': () => practice.goTo(structuredClone(practice.beforeLastMove())),
    'mail that came late': () => room.hear({ type: 'mail', mail: [late] }),
    "the server's whole log": () => room.hear(sync),
  };
}

export default async function run() {
  const stack = stackWith('guideline');
  for (const hours of [1, 6]) {
    const replay = record(stack, hours * PIECES_AN_HOUR - 1);
    const wholeMs = median([1, 2, 3].map(() => verifyReplay(sandbox(), replay, () => performance.now()).simulationMs));
    report(`running ${hours} h whole`, [wholeMs], 'ms');
    const before = heldMegabytes();
    let opened;
    const openingMs = timed(() => {
      opened = openVerified(sandbox(), replay, {});
    });
    report('  opening it with snapshots', [openingMs / wholeMs], 'times that');
    report('  the memory that it then holds', [heldMegabytes() - before], 'MB', { atMost: SNAPSHOT_BYTES / 2 ** 20 });
    opened.close();
    // Each pass makes the same moves in a game of its own. A move's least time leaves out the machine's hiccups.
    const passes = [];
    for (let pass = 0; pass < PASSES; pass++) {
      const ways = Object.entries(await waysBack(stack, replay));
      passes.push(new Map(ways.map(([name, goBack]) => [name, Array.from({ length: TRIES }, () => timed(goBack))])));
    }
    for (const [name, first] of passes[0]) {
      const worst = Math.max(...first.map((_, move) => Math.min(...passes.map((pass) => pass.get(name)[move]))));
      const raw = percentile(
        passes.flatMap((pass) => pass.get(name)),
        99,
      );
      const [scale, unit, atMost] = hours === 1 ? [100 / wholeMs, '% of that', 2] : [1, 'ms', 50];
      report(`  ${name}, the worst of ${TRIES}`, [scale * worst], unit, { atMost });
      report('    with hiccups, at p99', [scale * raw], unit);
    }
  }
}
