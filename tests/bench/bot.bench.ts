// What the bot achieves at full strength, beside the first release's bot where that can play.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Bot } from '../../core/bot/bot.ts';
import { Session } from '../../core/timeline/session.ts';
import { ROOT, sandbox } from '../../host/package.ts';
import { resolveLocal } from '../../host/plugins/catalogue.ts';
import { report, timed } from './measure.ts';
import { buildCommit, FIRST_RELEASE, importFrom } from './release.ts';

const SEEDS = [1, 2, 3, 4, 5];
const OURS = { Bot, Session, sandbox, resolveLocal };
const MAIL_FRAMES = 6;

function play(variant: string, seed: number, moves: number, build = OURS) {
  let chain = 0;
  const listener = (effect) => {
    if (effect.type === 'score' && effect.removed.length > 0) chain = Math.max(chain, effect.chain + 1);
  };
  const session = new build.Session(build.sandbox(), build.resolveLocal(variant), { seed, listener });
  const bot = new build.Bot(session, { strength: 5 });
  const made = () => session.game.stats.pieces || (build === OURS ? bot.moves : 0);
  while (!session.result && made() < moves) bot.step();
  session.close();
  return {
    ...session.game.stats,
    chain,
    won: session.result?.outcome === 'won',
    lost: session.result?.outcome === 'lost',
  };
}

/** True if the first build's bot outlives the second's. */
function duel(builds: (typeof OURS)[], seed: number): boolean {
  const mail = builds.map(() => []);
  const boards = builds.map((build, sender) => {
    const listener = ({ type, frame, plugin, message }) =>
      type === 'send' && mail[1 - sender].push({ due: frame + MAIL_FRAMES, kind: 'message', plugin, sender, message });
    const stack = build.resolveLocal('guideline+versus');
    const session = new build.Session(build.sandbox(), stack, { seed, listener, inRoom: true });
    return { session, bot: new build.Bot(session, { strength: 5 }) };
  });
  while (boards.every(({ session }) => !session.result)) {
    for (const [seat, { session, bot }] of boards.entries()) {
      session.tick();
      while (mail[seat][0]?.due <= session.frame) session.input(mail[seat].shift());
      bot.act();
    }
  }
  for (const { session } of boards) session.close();
  return boards[0].session.result === null;
}

function count(name: string, results: boolean[], atLeast = results.length): void {
  report(name, [results.filter(Boolean).length], `of ${results.length}`, { atLeast });
}

export default async function (): Promise<void> {
  const folder = buildCommit(FIRST_RELEASE);
  const files = ['core/bot/bot.ts', 'core/session.ts', 'host/package.ts', 'host/plugins/catalogue.ts'];
  const old = await importFrom(folder, files);
  const onSeeds = (variant: string, moves: number) => SEEDS.map((seed) => play(variant, seed, moves));

  for (const variant of ['puzzles', 'perfect-clear', 'dig', 'capsules:jars=3']) {
    const games = onSeeds(variant, 1000);
    count(
      `${variant}, won`,
      games.map(({ won }) => won),
    );
    report(
      `${variant}, pieces used`,
      games.map(({ pieces }) => pieces),
      '',
    );
  }
  const chains = onSeeds('pairs', 80).map(({ chain }) => chain);
  report('pairs, longest chain in 80 pieces', chains, 'steps', { atLeast: 4 });
  for (const [variant, moves] of Object.entries({ swap: 50, sweep: 50, sand: 50, well: 50 })) {
    const cleared = onSeeds(variant, moves).map(({ lines }) => lines);
    report(`${variant}, clears in ${moves} moves`, cleared, '');
    count(`${variant}, seeds with a clear`, cleared.map(Boolean));
  }
  const scores = SEEDS.map((seed) => play('ultra', seed, 1000).score / play('ultra', seed, 1000, old).score);
  report('ultra, score', scores, "times the first release's", { atLeast: 1.5 });
  const wins = Array.from({ length: 10 }, (_, n) => duel([OURS, old], n + 1));
  count("guideline+versus, wins against the first release's bot", wins, 9);
  count(
    'guideline, alive after 5,000 pieces',
    onSeeds('guideline', 5000).map(({ lost }) => !lost),
  );

  const run = (root: string, seed: number, ...more: string[]) =>
    timed(() =>
      execFileSync(process.execPath, [join(root, 'dist/cli.js'), 'run', 'guideline', '--seed', `${seed}`, ...more], {
        cwd: root,
      }),
    );
  const times = SEEDS.map((seed) => run(ROOT, seed) / run(folder, seed));
  report('`run guideline`, time', times, "times the first release's", { atMost: 2 });
  report('the same at strength 5', [run(ROOT, 1, '--strength', '5') / run(folder, 1)], 'times');
}
