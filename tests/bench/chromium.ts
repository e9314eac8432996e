// A real browser for the benchmarks, and the script time of its frames.
import { chromium, type Page } from 'playwright-core';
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

/** Without Chromium it says so, and measures nothing. */
export async function withPage(work: (page: Page) => Promise<void>): Promise<void> {
  const executablePath = findProgram(NAMES);
  if (!executablePath) return console.log('  Skipped: install Chromium, or give its path in CHROMIUM.');
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  try {
    await work(await browser.newPage({ serviceWorkers: 'block', viewport: { width: 1280, height: 800 } }));
  } finally {
    await browser.close();
  }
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
async function playRound(page: Page): Promise<void> {
  const lines = page.locator('main .stats div:has(dt:text-is("Lines")) dd');
  const before = await lines.textContent();
  let playing = true;
  const marked = markFrames(page, FRAMES_A_ROUND).finally(() => {
    playing = false;
  });
  for (let i = 0; playing; i++) await page.keyboard.press(KEYS[i % KEYS.length], { delay: 55 });
  await marked;
  if ((await lines.textContent()) === before) throw new Error('No line was cleared in a round.');
  if ((await page.locator('main .game[data-phase="running"]').count()) === 0)
    throw new Error('The game stopped while it was being measured.');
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

/** Watches the game that is running in `page`, and gives for each round its frames' script time at a percentile. */
export async function watchFrames(page: Page, percent: number): Promise<Record<'page' | 'workers' | 'both', number[]>> {
  const browser = page.context().browser();
  const shares = { page: [], workers: [], both: [] };
  await markFrames(page, FRAMES_A_WATCH);
  while (shares.page.length < ROUNDS) {
    await browser.startTracing(page, { categories: CATEGORIES });
    await markFrames(page, FRAMES_A_WATCH);
    const frames = scriptTimes(JSON.parse(String(await browser.stopTracing())).traceEvents);
    const shareOf = (timeOf) => percentile(frames.map(timeOf), percent) / FRAME_MICROSECONDS;
    shares.page.push(shareOf(({ page }) => page));
    shares.workers.push(shareOf(({ workers }) => workers));
    shares.both.push(shareOf(({ page, workers }) => page + workers));
  }
  if ((await page.locator('main .game[data-phase="running"]').count()) === 0)
    throw new Error('The game stopped while it was being measured.');
  return shares;
}

/** Plays the game that is running in `page`, which must not end, and reports what its frames cost. */
export async function reportFrames(name: string, page: Page): Promise<void> {
  const browser = page.context().browser();
  await playRound(page);
  const rounds = [];
  while (rounds.length < ROUNDS) {
    await browser.startTracing(page, { categories: CATEGORIES });
    await playRound(page);
    rounds.push(scriptTimes(JSON.parse(String(await browser.stopTracing())).traceEvents));
  }
  const shares = (timeOf, percent) =>
    rounds.map((frames) => percentile(frames.map(timeOf), percent) / FRAME_MICROSECONDS);
  const both = ({ page, workers }) => page + workers;
  const onPage = ({ page }) => page;
  report(`script time at p99, ${name}`, shares(both, 99), 'of a frame', { atMost: 0.125 });
  report('the same without the workers', shares(onPage, 99), 'of a frame');
  report('script time in the median frame', shares(both, 50), 'of a frame');
}
