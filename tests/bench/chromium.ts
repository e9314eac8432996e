// A real browser for the benchmarks, and the script time of its frames.
import { type Browser, chromium, type Page } from 'playwright-core';
import { findProgram } from '../support/needs.ts';
import { percentile, report } from './measure.ts';

const NAMES = process.env.CHROMIUM ? [process.env.CHROMIUM] : ['chromium', 'chromium-browser', 'google-chrome'];
const FLAGS = ['--disable-gpu', '--disable-background-networking', '--disable-component-update'];
const SCRIPT_EVENTS = ['FunctionCall', 'RunMicrotasks', 'EvaluateScript'];
const FRAME_MICROSECONDS = 1e6 / 60;
const FRAMES_A_ROUND = 600;
const FRAMES_A_WATCH = 120;
const CATEGORIES = ['devtools.timeline', 'v8.execute'];
const ROUNDS = 3;
const KEYS = ['ArrowLeft', 'ArrowUp', 'ArrowRight', 'z', 'Space'];

type Shares = Record<'page' | 'workers' | 'both', number>;

/** Without Chromium it says so, and measures nothing. */
export async function withBrowser(work: (browser: Browser) => Promise<void>): Promise<void> {
  const executablePath = findProgram(NAMES);
  if (!executablePath) return console.log('  Skipped: install Chromium, or give its path in CHROMIUM.');
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  try {
    await work(browser);
  } finally {
    await browser.close();
  }
}

/** It has storage and a cache of its own. */
export function newPage(browser: Browser, serviceWorkers: 'allow' | 'block' = 'block'): Promise<Page> {
  return browser.newPage({ serviceWorkers, viewport: { width: 1280, height: 800 } });
}

export function withPage(work: (page: Page) => Promise<void>): Promise<void> {
  return withBrowser(async (browser) => work(await newPage(browser)));
}

export async function play(page: Page, url: string, variant: string): Promise<void> {
  await page.goto(`${url}/?v=${variant}`);
  await page.locator('main .game[data-phase="running"]').waitFor();
}

function markFrames(page: Page, count: number): Promise<void> {
  return page.evaluate(async (frames) => {
    for (let i = 0; i <= frames; i++) {
      await new Promise(requestAnimationFrame);
      console.timeStamp('frame');
    }
  }, count);
}

/** Presses keys at about three pieces a second, and marks each animation frame in the trace. */
export async function playRound(page: Page): Promise<void> {
  const lines = page.locator('main .stats div:has(dt:text-is("Lines")) dd');
  const before = await lines.textContent();
  let playing = true;
  const marked = markFrames(page, FRAMES_A_ROUND).finally(() => {
    playing = false;
  });
  for (let i = 0; playing; i++) await page.keyboard.press(KEYS[i % KEYS.length], { delay: 55 });
  await marked;
  if ((await lines.textContent()) === before) throw new Error('No line was cleared in a round.');
}

/** For each frame, in microseconds of each thread's own processor time, which other programs do not add to. */
function scriptTimes(events): { page: number; workers: number }[] {
  const inOrder = events.toSorted((a, b) => a.ts - b.ts || b.dur - a.dur);
  const isMark = ({ name, args }) => name === 'TimeStamp' && args.data.message === 'frame';
  const main = inOrder.find(isMark);
  const frames = [];
  const busyUntil = new Map<number, number>();
  for (const event of inOrder) {
    const { name, pid, tid, ts, dur = 0, tdur = dur } = event;
    if (isMark(event)) frames.push({ page: 0, workers: 0 });
    // An event inside another has been counted with it.
    if (pid !== main.pid || !SCRIPT_EVENTS.includes(name) || ts < (busyUntil.get(tid) ?? 0)) continue;
    busyUntil.set(tid, ts + dur);
    if (frames.length > 0) frames.at(-1)[tid === main.tid ? 'page' : 'workers'] += tdur;
  }
  return frames.slice(0, -1);
}

/** The script time of the frames that pass during `work`, as shares of a frame at a percentile. */
export async function trace(page: Page, work: () => Promise<void>): Promise<(percent: number) => Shares> {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: CATEGORIES });
  await work();
  const frames = scriptTimes(JSON.parse(String(await browser.stopTracing())).traceEvents);
  if ((await page.locator('main .game[data-phase="running"]').count()) === 0)
    throw new Error('The game stopped while it was being measured.');
  return (percent) => {
    const shareOf = (timeOf) => percentile(frames.map(timeOf), percent) / FRAME_MICROSECONDS;
    return {
      page: shareOf(({ page }) => page),
      workers: shareOf(({ workers }) => workers),
      both: shareOf(({ page, workers }) => page + workers),
    };
  };
}

/** Watches the game that is running in `page`, and gives for each round its frames' script time at a percentile. */
export async function watchFrames(page: Page, percent: number): Promise<Record<keyof Shares, number[]>> {
  await markFrames(page, FRAMES_A_WATCH);
  const rounds: Shares[] = [];
  while (rounds.length < ROUNDS) rounds.push((await trace(page, () => markFrames(page, FRAMES_A_WATCH)))(percent));
  const all = (part: keyof Shares) => rounds.map((shares) => shares[part]);
  return { page: all('page'), workers: all('workers'), both: all('both') };
}

/** Plays the game that is running in `page`, which must not end, and reports what its frames cost. */
export async function reportFrames(name: string, page: Page, atMost = 0.125): Promise<void> {
  await playRound(page);
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await trace(page, () => playRound(page)));
  const shares = (part: keyof Shares, percent: number) => rounds.map((at) => at(percent)[part]);
  report(`script time at p99, ${name}`, shares('both', 99), 'of a frame', { atMost });
  report('the same without the workers', shares('page', 99), 'of a frame');
  report('script time in the median frame', shares('both', 50), 'of a frame');
}
