import { afterAll, expect, onTestFinished } from 'vitest';
import { createApp } from '../../host/http/app.ts';
import { listen } from '../../host/http/listen.ts';
import { openPage, phaseIs, startGame } from '../support/browser.ts';
import { startServer } from '../support/cli.ts';
import { folderWith, pluginText } from '../support/files.ts';
import { ADMIN_TOKEN, testSite } from '../support/server.ts';
import { clientAt, runOf } from '../support/server-client.ts';
import { eventually, expectAccessible } from './support.ts';

export const NAMES = ['김민수', 'ليلى', '🧱 brick', '<b>bold</b>'];

/** Won at its first lock, with this score. */
export function oneDrop(id: string, points: number | string, fields = ''): string {
  return pluginText(
    id,
    `playable: true, use: ['tetrominoes', 'bag'], rules: { gravity: 0 }, ${fields}
    settled(event, game) {
      game.stats.score = ${points};
      game.stats.lines = 1000;
      game.end('won', 'won');
    },`,
  );
}

const servers = [];
afterAll(() => Promise.all(servers.map(async (server) => (await server).stop())));

/** A server for the whole test file, started when it is first asked for. */
export function community(files: Record<string, string> = {}, flags: string[] = []) {
  const plugins = folderWith(files);
  const data = folderWith();
  let server: ReturnType<typeof startServer> | undefined;
  return async () => {
    if (!server) {
      const settings = ['--plugins', plugins, '--data', data, '--rate-limit', '0', '--workers', '1'];
      server = startServer([...settings, '--admin-token', ADMIN_TOKEN, '--check-seconds', '150', ...flags]);
      servers.push(server);
    }
    const { url } = await server;
    const named = async (name: string) => {
      const client = clientAt(url);
      await client.post('/api/me', { name });
      return client;
    };
    return { url, plugins, data, named, admin: clientAt(url, { Authorization: `Bearer ${ADMIN_TOKEN}` }) };
  };
}

/** A site in this process, whose clock the test moves. It stops when the test ends. */
export async function siteWithClock(...given: Parameters<typeof testSite>) {
  const site = await testSite(...given);
  onTestFinished(site.close);
  const { server, url } = await listen(createApp(site.site), '127.0.0.1', 0);
  onTestFinished(() => void server.close());
  return { ...site, url };
}

export async function postRun(client, variant: string): Promise<void> {
  const run = runOf(await client.stack(variant), await client.ticket(variant));
  expect((await client.post('/api/runs', run)).status).toBe(200);
}

/** A page that fails its test if it breaks the Content-Security-Policy. */
export async function visit(context, options = {}) {
  const page = await openPage(context, { reducedMotion: 'reduce', ...options });
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', ({ violatedDirective }) => {
      throw new Error(`The page broke ${violatedDirective}.`);
    }),
  );
  return page;
}

export function click(page, name: string, role = 'button'): Promise<void> {
  return page.getByRole(role, { name, exact: true }).click();
}

/** Says yes to the question that a button has asked. */
export function agree(page): Promise<void> {
  return click(page, 'Yes, go ahead');
}

export async function enter(page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.getByLabel(label, { exact: true }).press('Enter');
}

export async function drop(page): Promise<void> {
  await phaseIs(page, 'running');
  await page.keyboard.press('Space');
  await phaseIs(page, 'over');
}

/** Starts a game that is sure to be ranked. On a busy machine the first ticket can come too late for the first game. */
export async function startRanked(page, url: string, variant: string): Promise<void> {
  await startGame(page, url, variant);
  await eventually(async () => {
    const standing = await page.locator('.standing').textContent();
    if (standing !== 'Ranked') await click(page, 'Restart');
    return standing;
  }).toBe('Ranked');
  await phaseIs(page, 'running');
}

/** The table's rows, each as the words in it. */
export async function rowsOf(page): Promise<string[]> {
  const rows = await page.locator('.scores tbody tr').allInnerTexts();
  return rows.map((row) =>
    row
      .replace(/Watch the replay|Race this run/g, '')
      .replace(/\s+/g, ' ')
      .trim(),
  );
}

/** axe-core finds nothing serious, and nothing sticks out, on a desktop and on a phone. SCREENSHOTS names a folder for pictures. */
export async function looksRight(page, name: string): Promise<void> {
  for (const [width, colorScheme] of [
    [390, 'dark'],
    [1280, 'light'],
  ]) {
    await page.setViewportSize({ width, height: 780 });
    await page.emulateMedia({ colorScheme });
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${width}.png` });
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    const isCut = (boxes) => boxes.some((box) => box.scrollWidth > box.clientWidth);
    expect(await page.locator('.banner, .scores').evaluateAll(isCut)).toBe(false);
  }
}
