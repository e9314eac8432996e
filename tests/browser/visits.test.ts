import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { TICKETS_AT_ONCE } from '../../core/api/scores.ts';
import { DIST, ROOT } from '../../host/package.ts';
import { openPage, phaseIs, startGame, statOf } from '../support/browser.ts';
import { startServer } from '../support/cli.ts';
import { folderWith, pluginText } from '../support/files.ts';
import { openLink } from '../support/link.ts';
import { clientAt } from '../support/server-client.ts';
import { looksRight, startRanked } from './scores-support.ts';
import { eventually, keptForOffline } from './support.ts';

/** Its first menu holds the game at frame 0, so that it stays young however slow the machine is. */
const edition = (number: number): string =>
  pluginText(
    'edition',
    `ready(_, game) { game.show('Edition', ${number}); game.ask('go', { title: 'Go?', choices: [{ id: 'yes', label: 'Yes' }] }); },`,
  );

async function serve(args: string[] = [], options = {}) {
  const server = await startServer(args, options);
  onTestFinished(() => server.stop());
  return server;
}

/** A browser whose service worker has kept `variant`, behind a link that the test can watch, stall or lead elsewhere. */
async function afterOneVisit(context, url: string, variant: string) {
  const link = await openLink(url);
  onTestFinished(() => link.close());
  const page = await openPage(context, { serviceWorkers: 'allow' });
  await startRanked(page, link.url, variant);
  await keptForOffline(page, url, variant);
  return { page, link };
}

/** A copy of the build in which the page's script and the style sheet of Scores have other hashes. */
function upgradedCli(): string {
  const root = folderWith();
  cpSync(DIST, join(root, 'dist'), { recursive: true });
  for (const name of ['node_modules', 'plugins', 'package.json']) symlinkSync(join(ROOT, name), join(root, name));
  for (const name of ['client.json', 'web/index.html', 'web/offline.worker.js']) {
    const path = join(root, 'dist', name);
    const text = readFileSync(path, 'utf8').replace(/\b(main|site)-[\da-f]{10}/g, '$1-0123456789');
    writeFileSync(path, text.replace(/hash:"\w+"/, 'hash:"upgraded"'));
  }
  return join(root, 'dist', 'cli.js');
}

const isUpgraded = (page) => page.locator('script[src="main-0123456789.js"]').waitFor({ state: 'attached' });

test('a kept game opens ranked while the server hangs, from a link, a reload or practice', async (context) => {
  const { page, link } = await afterOneVisit(context, (await serve()).url, 'guideline');
  link.hangs = true;
  await startGame(page, link.url, 'guideline');
  await page.getByText('Ranked', { exact: true }).waitFor();
  await page.reload();
  await phaseIs(page, 'running');
  await page.goto(`${link.url}/?screen=practice&v=guideline`);
  await phaseIs(page, 'paused');
});

test('a kept game gives way to an edited plugin, and is unranked once that is gone', async (context) => {
  const folder = folderWith({ 'edition.ts': edition(1) });
  const { url } = await serve(['--plugins', folder]);
  const { page, link } = await afterOneVisit(context, url, 'guideline+edition');
  const revision = async () => (await clientAt(url).get('/api/catalogue/revision')).body.revision;
  const visitAfter = async (change: () => void) => {
    const before = await revision();
    change();
    await eventually(revision).not.toBe(before);
    await page.goto('about:blank');
    await startGame(page, link.url, 'guideline+edition');
    expect(await page.locator('script#game').count()).toBe(0);
  };
  await visitAfter(() => writeFileSync(join(folder, 'edition.ts'), edition(2)));
  await eventually(() => statOf(page, 'Edition')).toBe('2');
  await page.getByText('Ranked', { exact: true }).waitFor();
  await visitAfter(() => rmSync(join(folder, 'edition.ts')));
  await page.getByText('Unranked. This game is no longer offered.').waitFor();
  await page.reload();
  await page.getByText('This game cannot be played').waitFor();
});

test('a kept game does not stay on a ticket of the player whose cookie is gone', async (context) => {
  const { url } = await serve(['--plugins', folderWith({ 'edition.ts': edition(1) })]);
  const { page, link } = await afterOneVisit(context, url, 'guideline+edition');
  await page.goto('about:blank');
  await page.context().clearCookies();
  await startGame(page, link.url, 'guideline+edition');
  const ticketsOfNewPlayer = () =>
    page.evaluate(async () => {
      const { player } = await (await fetch('api/me')).json();
      return Object.entries(localStorage).filter(([key, text]) => key.includes('ticket') && text.includes(player?.id))
        .length;
    });
  await eventually(ticketsOfNewPlayer).toBe(TICKETS_AT_ONCE - 1);
});

test('a kept page takes an upgrade by itself', async (context) => {
  const { page, link } = await afterOneVisit(context, (await serve()).url, 'guideline');
  link.target = (await serve([], { cli: upgradedCli() })).url;
  await page.goto(`${link.url}/?screen=scores`);
  await isUpgraded(page);
});

test('a tab whose files are gone reloads once, and after that offers to', async (context) => {
  const [old, upgraded] = [await serve(), await serve([], { cli: upgradedCli() })];
  const link = await openLink(old.url);
  onTestFinished(() => link.close());
  const page = await openPage(context);
  const openScoresAfterUpgrade = async () => {
    link.target = old.url;
    await startGame(page, link.url, 'guideline');
    link.target = upgraded.url;
    await page.getByRole('link', { name: 'Scores' }).click();
  };
  await openScoresAfterUpgrade();
  await isUpgraded(page);
  await openScoresAfterUpgrade();
  await page.getByText('This site has been updated.').waitFor();
  await looksRight(page, 'upgrade');
  await page.getByRole('button', { name: 'Reload' }).click();
  await isUpgraded(page);
  await page.goto(`${link.url}/no/such/page`);
  await looksRight(page, 'not-found');
  await page.getByRole('link', { name: 'Choose a game' }).click();
  await page.waitForURL(`${link.url}/`);
});
