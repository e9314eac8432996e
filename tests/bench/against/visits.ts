// From a link to the first frame of a game, over a slow connection, on a first visit and on a second.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { openLink } from '../../support/link.ts';
import { newPage, play, withBrowser } from '../chromium.ts';
import { report } from '../measure.ts';
import type { Builds } from './builds.ts';
import { withBothServers } from './servers.ts';

const SLOW = { bitsASecond: 1.6e6, roundTripMs: 150 };
const ROUNDS = 3;

/** A browser gives plain HTTP no service worker and asks it for no Brotli, though it gives loopback both. */
const SITES = [
  { name: 'as over HTTPS', serviceWorkers: 'allow', encodings: '' },
  { name: 'as over plain HTTP', serviceWorkers: 'block', encodings: 'gzip, deflate' },
] as const;

type Link = Awaited<ReturnType<typeof openLink>>;
type Visit = Record<'seconds' | 'requests' | 'KB', number>;

/** Runs in the page. The countdown is the player's choice, and no part of loading. */
function noteFirstFrame(): void {
  if (location.protocol !== 'http:') return;
  localStorage['minosmith.settings'] = '{"version":1,"countdown":false}';
  globalThis.firstFrameAt = new Promise((resolve) => {
    const look = (): void => {
      if (document.querySelector('main .game[data-phase="running"] .well canvas[width]')) resolve(Date.now());
      else requestAnimationFrame(look);
    };
    look();
  });
}

async function visit(page: Page, link: Link): Promise<Visit> {
  await page.goto('about:blank');
  await play(page, link.url, 'guideline');
  const [from, to] = await page.evaluate(async () => [performance.timeOrigin, await globalThis.firstFrameAt]);
  const requests = link.requests.filter(({ at }) => at >= Math.floor(from) && at < to);
  const KB = requests.reduce((sum, { bytes }) => sum + bytes, 0) / 1000;
  return { seconds: (to - from) / 1000, requests: requests.length, KB };
}

/** Until the service worker, if there is to be one, has kept the client and the game. */
async function settle(page: Page, link: Link, hasWorker: boolean): Promise<void> {
  if (hasWorker) await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  do await sleep(500);
  while (Date.now() - link.requests.at(-1).at < 500);
}

async function visitTwice(browser: Browser, url: string, site: (typeof SITES)[number], isLast: boolean) {
  const link = await openLink(url, { ...SLOW, encodings: site.encodings });
  const page = await newPage(browser, site.serviceWorkers);
  try {
    await page.addInitScript(noteFirstFrame);
    const first = await visit(page, link);
    if (!isLast) return { first };
    await settle(page, link, site.serviceWorkers === 'allow');
    return { first, second: await visit(page, link) };
  } finally {
    await page.close();
    link.close();
  }
}

export function visits(builds: Builds): Promise<void> {
  return withBothServers(builds, [], (urls) =>
    withBrowser(async (browser) => {
      // A server compresses a file for its first visitor.
      for (const url of urls) {
        const page = await newPage(browser);
        await play(page, url, 'guideline&seed=1');
        await page.close();
      }
      for (const site of SITES) {
        const rounds = [[], []];
        for (let round = 1; round <= ROUNDS; round++)
          for (const [index, url] of urls.entries())
            rounds[index].push(await visitTwice(browser, url, site, round === ROUNDS));
        for (const [which, mostRequests] of [
          ['first', 20],
          ['second', site.serviceWorkers === 'allow' ? 0 : undefined],
        ] as const) {
          const [before, now]: Visit[][] = rounds.map((all) => all.flatMap((each) => each[which] ?? []));
          const of = (all: Visit[], unit: keyof Visit) => all.map((each) => each[unit]);
          console.log(`  A ${which} visit, ${site.name}`);
          for (const unit of ['seconds', 'requests', 'KB'] as const) {
            const target = unit === 'requests' && mostRequests !== undefined ? { atMost: mostRequests } : {};
            report(`  in ${builds.commit}`, of(before, unit), unit);
            report('  now', of(now, unit), unit, target);
          }
          const ratios = now.map(({ seconds }, round) => seconds / before[round].seconds);
          report('  ratio of the times', ratios, 'times', which === 'first' ? { atMost: 0.6 } : {});
        }
      }
    }),
  );
}
