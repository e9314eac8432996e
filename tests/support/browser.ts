import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { startServer } from './cli.ts';
import { folderWith } from './files.ts';
import { needProgram } from './needs.ts';
import { PATIENCE_MS } from './wait.ts';

const NAMES = process.env.CHROMIUM ? [process.env.CHROMIUM] : ['chromium', 'chromium-browser', 'google-chrome'];
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

let browser: Promise<Browser> | undefined;
const servers: ReturnType<typeof startServer>[] = [];
afterAll(async () => {
  await (await browser)?.close();
  for (const server of servers) await (await server).stop();
});

/** A server for the whole test file, with `files` in its plugins folder. It starts when its address is first asked for. */
export function siteWith(files: Record<string, string | Uint8Array> = {}): () => Promise<string> {
  let server: ReturnType<typeof startServer> | undefined;
  return async () => {
    if (!server) {
      server = startServer(['--plugins', folderWith(files)]);
      servers.push(server);
    }
    return (await server).url;
  };
}

/**
 * A page with storage of its own, closed when the test ends. An uncaught error in it fails the test.
 * `settings` are the player's at the first visit; the countdown is off unless they say otherwise.
 */
export async function openPage(
  context,
  { settings = {}, ...options }: BrowserContextOptions & { settings?: object } = {},
): Promise<Page> {
  const executablePath = needProgram(context, NAMES, 'install Chromium, or give its path in CHROMIUM.');
  browser ??= chromium.launch({ executablePath, args: FLAGS, timeout: PATIENCE_MS });
  const window = await (await browser).newContext({ serviceWorkers: 'block', ...options });
  window.setDefaultTimeout(PATIENCE_MS);
  await window.addInitScript(
    (text) => {
      // A frame may be refused storage.
      if (/^(http|file):/.test(location.protocol) && top === self) localStorage['minosmith.settings'] ??= text;
    },
    JSON.stringify({ version: 1, countdown: false, volume: 0, ...settings }),
  );
  const errors: string[] = [];
  window.on('weberror', (error) => errors.push(String(error.error().stack)));
  onTestFinished(async () => {
    await window.close();
    expect(errors).toEqual([]);
  });
  return window.newPage();
}

export async function phaseIs(page: Page, phase: string): Promise<void> {
  await page.locator(`main .game[data-phase="${phase}"]`).waitFor();
}

/** Opens a variant, and waits until it runs. */
export async function startGame(page: Page, url: string, query: string): Promise<void> {
  await page.goto(`${url}/?v=${query}`);
  await phaseIs(page, 'running');
}

/** The text of a stat or a field beside the board. */
export function statOf(page: Page, label: string): Promise<string | null> {
  return page.locator(`main .stats div:has(dt:text-is("${label}")) dd`).textContent();
}

/** Pauses the game if it runs, and gives the path of its replay. */
export async function saveReplay(page: Page): Promise<string> {
  if (await page.locator('main .game[data-phase="running"]').count()) await page.keyboard.press('Escape');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Save replay' }).click(),
  ]);
  return download.path();
}
