// The real page and worker, under a clock that the test turns by hand.
import { expect, test } from 'vitest';
import { openPage, phaseIs, siteWith } from '../support/browser.ts';
import { DOTS, readCanvas } from './support.ts';

const site = siteWith(DOTS);

/** Runs in the page. */
function installClock() {
  const START = 1000;
  let now = START;
  let callbacks = [];
  let unanswered = 0;
  const { promise, resolve: giveReplay } = Promise.withResolvers();
  window.replayGiven = promise;
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => callbacks.push(callback);
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', ({ data: { value } }) => {
        unanswered--;
        if (value?.claim) giveReplay({ claim: value.claim, frames: value.frames, log: [...value.log] });
      });
    }
    postMessage(message) {
      if (message.method) unanswered++;
      super.postMessage(message);
    }
  };
  const settle = async () => {
    do await new Promise((resolve) => setTimeout(resolve));
    while (unanswered > 0);
  };
  window.paintAt = (ms) => {
    now = START + ms;
    const due = callbacks;
    callbacks = [];
    for (const callback of due) callback(now);
    return settle();
  };
  window.keyAt = (ms, type, code) => {
    now = Math.max(now, START + ms);
    const event = new KeyboardEvent(type, { code, bubbles: true });
    document.activeElement.dispatchEvent(Object.defineProperty(event, 'timeStamp', { value: START + ms }));
    return settle();
  };
}

async function openStopped(context, variant: string) {
  const page = await openPage(context);
  await page.addInitScript(installClock);
  await page.goto(`${await site()}/?v=${variant}&seed=3`);
  await page.evaluate(async () => {
    while (!(document.querySelector('[data-phase="running"] .well canvas')?.height > 200)) await paintAt(0);
  });
  return page;
}

/** Gives the replay as the worker hands it to the page. */
async function stop(page, ms: number) {
  await page.evaluate(async (at) => {
    await paintAt(at);
    await keyAt(at, 'keydown', 'Escape');
    await paintAt(at);
  }, ms);
  await phaseIs(page, 'paused');
  // Under this clock, Playwright's own click can wait for ever for the banner to stand still.
  await page.getByRole('button', { name: 'Save replay' }).dispatchEvent('click');
  return page.evaluate(() => replayGiven);
}

test('the same timed inputs give the same game at 30, 60, 144 and 240 Hz', async (context) => {
  const holds = [
    ['ArrowLeft', 11, 243],
    ['KeyX', 90, 120],
    ['Space', 251, 262],
    ['ArrowRight', 270, 489],
    ['ArrowDown', 305, 555],
    ['Space', 570, 580],
  ];
  const events = holds
    .flatMap(([code, from, to]) => [
      [from, 'keydown', code],
      [to, 'keyup', code],
    ])
    .sort((a, b) => a[0] - b[0]);
  const games = [];
  for (const hertz of [30, 60, 144, 240]) {
    const page = await openStopped(context, 'guideline');
    await page.evaluate(
      async ([waiting, step]) => {
        for (let ms = 0; ms < 600; ms += step) {
          while (waiting[0]?.[0] <= ms) await keyAt(...waiting.shift());
          await paintAt(ms);
        }
        for (const event of waiting) await keyAt(...event);
      },
      [events, 1000 / hertz],
    );
    games.push(await stop(page, 605));
    await page.close();
  }
  expect(games[0].claim.stats).toMatchObject({ pieces: 2, frames: 36 });
  for (const game of games) expect(game).toEqual(games[0]);
});

test('a 40 ms tap inside a 300 ms stall moves one cell, even if its release comes after the next frame', async (context) => {
  const page = await openStopped(context, 'dots');
  await page.evaluate(async () => {
    await keyAt(5, 'keydown', 'ArrowLeft');
    await paintAt(300);
    await keyAt(45, 'keyup', 'ArrowLeft');
    for (const ms of [316, 333, 350]) await paintAt(ms);
  });
  expect((await page.evaluate(readCanvas, 9))[1]).toBe('...#.....');
});

test("a key's effect is in the next animation frame", async (context) => {
  const page = await openStopped(context, 'dots');
  await page.evaluate(() => keyAt(1, 'keydown', 'ArrowRight').then(() => paintAt(2)));
  expect((await page.evaluate(readCanvas, 9))[1]).toBe('.....#...');
});
