// The script time of a frame on a full board, in the page and its worker.
import { newPage, play, playRound, trace, withBrowser } from '../chromium.ts';
import { report } from '../measure.ts';
import { fullBoardFolder } from '../page.bench.ts';
import type { Builds } from './builds.ts';
import { withBothServers } from './servers.ts';

const ROUNDS = 4;

export function frames(builds: Builds): Promise<void> {
  return withBothServers(builds, ['--plugins', fullBoardFolder()], (urls) =>
    withBrowser(async (browser) => {
      const games = [];
      for (const url of urls) {
        const page = await newPage(browser);
        await play(page, url, 'guideline+full-board&seed=1');
        await playRound(page);
        // A game is paused while the other is measured.
        await page.keyboard.press('Escape');
        games.push({ page, rounds: [] });
      }
      for (let round = 0; round < ROUNDS; round++)
        for (const { page, rounds } of games) {
          await page.keyboard.press('Escape');
          rounds.push(await trace(page, () => playRound(page)));
          await page.keyboard.press('Escape');
        }
      for (const [name, part, percent, target, ratioTarget] of [
        ['script time at p99', 'both', 99, { atMost: 0.08 }, { atMost: 0.65 }],
        ["the page's own at p99", 'page', 99],
        ["the worker's own at p99", 'workers', 99],
        ['script time in the median frame', 'both', 50],
      ] as const) {
        const [before, now] = games.map(({ rounds }) => rounds.map((at) => at(percent)[part]));
        report(`${name}, in ${builds.commit}`, before, 'of a frame');
        report('  now', now, 'of a frame', target);
        report(
          '  ratio',
          now.map((share, round) => share / before[round]),
          'times',
          ratioTarget,
        );
      }
    }),
  );
}
