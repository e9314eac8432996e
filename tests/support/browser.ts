import { type Browser, type BrowserContextOptions, chromium, firefox, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { startServer } from './cli.ts';
import { folderWith } from './files.ts';
import { needProgram } from './needs.ts';
import { PATIENCE_MS } from './wait.ts';

const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Playwright's own preferences stop updates and telemetry. These stop the rest of Firefox's traffic. */
const FIREFOX_PREFERENCES = {
  'services.settings.server': 'data:,',
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'browser.region.update.enabled': false,
  'browser.topsites.contile.enabled': false,
  'dom.push.connection.enabled': false,
  'extensions.blocklist.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.trr.mode': 5,
  // Every name is this machine, so a service that is not listed here cannot leave it either.
  'network.dns.native-is-localhost': true,
  'network.dns.native_https_query': false,
  'network.proxy.type': 0,
};

const BROWSERS = {
  Chromium: {
    programs: ['chromium', 'chromium-browser', 'google-chrome'],
    launch: (options) => chromium.launch({ ...options, args: CHROMIUM_FLAGS }),
  },
  Firefox: {
    programs: ['firefox-esr', 'firefox'],
    launch: (options) =>
      firefox.launch({
        ...options,
        // An ordinary Firefox, over WebDriver BiDi. Playwright is pinned, as 1.65 sends a command that ESR 153 lacks.
        channel: 'moz-firefox',
        firefoxUserPrefs: FIREFOX_PREFERENCES,
        // A release build ignores services.settings.server without this.
        env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
      }),
  },
};

type BrowserName = keyof typeof BROWSERS;

export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const launched: Partial<Record<BrowserName, Promise<Browser>>> = {};
const servers: ReturnType<typeof startServer>[] = [];
afterAll(async () => {
  for (const browser of Object.values(launched)) await (await browser).close();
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

function launch(context, name: BrowserName): Promise<Browser> {
  const variable = name.toUpperCase();
  const programs = process.env[variable] ? [process.env[variable]] : BROWSERS[name].programs;
  const executablePath = needProgram(context, programs, `install ${name}, or give its path in ${variable}.`);
  launched[name] ??= BROWSERS[name].launch({ executablePath, timeout: PATIENCE_MS });
  return launched[name];
}

interface PageOptions extends BrowserContextOptions {
  browser?: BrowserName;
  settings?: object;
}

/**
 * A page with storage of its own, closed when the test ends. An uncaught error in it fails the test.
 * `settings` are the player's at the first visit; the countdown is off unless they say otherwise.
 */
export async function openPage(
  context,
  { browser = 'Chromium', settings = {}, ...options }: PageOptions = {},
): Promise<Page> {
  const window = await (await launch(context, browser)).newContext({ serviceWorkers: 'block', ...options });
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
