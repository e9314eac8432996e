import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readReplay } from '../../core/replay/read.ts';
import { gemFiles, inFolder, skinFiles } from '../support/asset-plugin.ts';
import { openPage, PHONE, phaseIs, saveReplay } from '../support/browser.ts';
import { minosmith } from '../support/cli.ts';
import { folderWith, plugin } from '../support/files.ts';
import { png } from '../support/media.ts';
import { staticHost } from '../support/static-host.ts';
import { button, link } from './studio-support.ts';
import { eventually, expectAccessible, press, statBecomes } from './support.ts';

/** Each piece clears a line, and two lines win. It counts the lines of all games in its progress. */
function bars(version = 1) {
  return plugin(
    'bars',
    `name: 'Bars', playable: true, use: ['bag'], rules: { width: 4, height: 8, gravity: 0, lockDelay: 100000 },
    pieces: [{ id: 'bar', shape: ['####'], color: '#ff0000' }],
    tick(_, game) { game.show('Version', ${version}); game.show('Ever', game.saved ?? 0); game.show('Cleared', game.stats.lines ?? 0); },
    settled(_, game) { game.save((game.saved ?? 0) + game.stats.lines); if (game.stats.lines === 2) game.end('won', 'done'); },`,
  );
}

async function exported(variant: string, out: string, ...flags: string[]) {
  const { code, stderr } = await minosmith(['export', variant, '--out', out, ...flags]);
  expect([code, stderr]).toEqual([0, '']);
  return out;
}

const onDisk = (path: string) => pathToFileURL(path).href;

/** `game` is the page, or a frame in it. */
async function clearLine(page, game = page, count = 1) {
  await phaseIs(game, 'running');
  await press(page, 'Space');
  await statBecomes(game, 'Cleared', String(count));
}

async function win(page, game = page) {
  await clearLine(page, game);
  await press(page, 'Space');
  await game.locator('.results [role=status]').waitFor();
}

function noteRequests(page): string[] {
  const requests = [];
  page.context().on('request', (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  return requests;
}

async function isKept(page) {
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
}

test('one file plays from disk, asks for nothing, and saves a replay that verifies and can be watched', async (context) => {
  const page = await openPage(context);
  const requests = noteRequests(page);
  const file = await exported(bars(), join(folderWith(), 'my game.html'));
  await page.goto(onDisk(file));
  await win(page);
  await expectAccessible(page);
  const replay = await saveReplay(page);
  const { code, stdout } = await minosmith(['verify', replay, '--json']);
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { variant: 'bars', stats: { lines: 2 } }]);

  await button(page, 'Watch').click();
  await page.getByRole('heading', { name: 'Replay: Bars' }).waitFor();
  await page.goBack();
  await page.getByText('Your best game yet.').waitFor();
  await link(page, 'Replays').click();
  await page.locator('input[type=file]').setInputFiles(replay);
  await page.locator('.ending', { hasText: 'Won' }).waitFor();
  expect(requests).toEqual([onDisk(file)]);
});

test('settings, progress and bests outlast a reload, and a best can be watched', async (context) => {
  const page = await openPage(context);
  await page.goto(onDisk(await exported(bars(), join(folderWith(), 'game.html'))));
  await win(page);
  await button(page, 'Settings').click();
  await button(page, 'Look and sound').click();
  await page.locator('.skins').getByRole('button', { name: 'Neon' }).click();
  await page.getByLabel('Theme').selectOption('dark');
  await page.reload();
  await button(page, 'Play again').click();
  await statBecomes(page, 'Ever', '2');
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
  await link(page, 'Bests').click();
  await page.reload();
  await button(page, 'Watch the replay').click();
  await page.locator('.ending', { hasText: 'Won' }).waitFor();
});

test('a folder plays from a sub-path, offline, and while its host hangs', async (context) => {
  const page = await openPage(context, { serviceWorkers: 'allow' });
  const requests = noteRequests(page);
  const root = folderWith();
  await exported(bars(), join(root, 'games/of mine'));
  const host = await staticHost(root, { tidiesAddresses: true });
  const address = `${host.url}/games/of%20mine/`;
  await page.goto(address);
  await clearLine(page);
  await isKept(page);
  host.state.hangs = true;
  await page.reload();
  await clearLine(page);
  host.stop();
  await page.goto(`${address}index.html?from=friend`);
  await clearLine(page);
  expect(requests.filter((url) => !url.startsWith(address))).toEqual([]);
});

test('a new version shows at the next visit, offline too, and keeps progress and bests', async (context) => {
  const page = await openPage(context, { serviceWorkers: 'allow' });
  const folder = await exported(bars(1), folderWith());
  const host = await staticHost(folder);
  await page.goto(host.url);
  await win(page);
  await isKept(page);
  await exported(`${bars(2)}+${plugin('extra')}`, folder);
  for (const before of [() => {}, host.stop]) {
    before();
    await page.goto('about:blank');
    await page.goto(host.url);
    await statBecomes(page, 'Version', '2');
    await statBecomes(page, 'Ever', '2');
  }
  await link(page, 'Bests').click();
  await eventually(() => page.locator('.scores tbody tr').count()).toBe(1);
  expect(await button(page, 'Watch the replay').count()).toBe(0);
});

test('two games on one origin keep apart though their plugins have one id, and a game keeps its data at a new path', async (context) => {
  const page = await openPage(context);
  const root = folderWith();
  const [mine, namesake] = [bars(), bars()];
  await exported(mine, join(root, 'html/1'));
  await exported(namesake, join(root, 'html/2'));
  copyFileSync(bars(2), mine);
  await exported(mine, join(root, 'html/3'));
  const { url } = await staticHost(root);
  await page.goto(`${url}/html/1/`);
  await win(page);
  await page.goto(`${url}/html/2/`);
  await statBecomes(page, 'Ever', '0');
  await clearLine(page);
  await link(page, 'Bests').click();
  await page.getByText('a game, and it is listed here').waitFor();
  await page.goto(`${url}/html/3/`);
  await statBecomes(page, 'Ever', '2');
});

test('what the first version stored still opens', async (context) => {
  const page = await openPage(context);
  const stored = JSON.parse(readFileSync(new URL('../fixtures/export-1.json', import.meta.url), 'utf8'));
  await page.addInitScript((items) => Object.assign(localStorage, items), stored);
  await page.goto(onDisk(await exported(bars(2), join(folderWith(), 'game.html'), '--id', 'bars-b26b39f8')));
  await statBecomes(page, 'Ever', '1');
  await link(page, 'Bests').click();
  await eventually(() => page.locator('.scores tbody tr').count()).toBe(1);
});

test.for([
  ['a frame of another origin', '127.0.0.1', '', 0],
  // A private window gives no storage to another site's frame.
  ['a frame of another site, which is refused storage', 'localhost', '', 1],
  ['a sandboxed frame, which can store nothing', 'localhost', 'sandbox="allow-scripts" allow="gamepad \'none\'"', 1],
] as const)('the zip plays in %s', async ([, hostname, attributes, notices], context) => {
  const page = await openPage(context, { serviceWorkers: 'allow' });
  const files = unzipSync(readFileSync(await exported(bars(), join(folderWith(), 'game.zip'))));
  const store = await staticHost(folderWith(inFolder('html/123', files)));
  const source = `${store.url.replace('127.0.0.1', hostname)}/html/123/index.html?v=1574334742`;
  const embed = `<!doctype html><h1>A blog</h1><iframe src="${source}" width="1100" height="620" ${attributes}></iframe>`;
  await page.goto((await staticHost(folderWith({ 'index.html': embed }))).url);
  const game = page.frameLocator('iframe');
  await phaseIs(game, 'running');
  await page.getByText('A blog').click();
  await phaseIs(game, 'paused');
  await game.locator('.banner').getByRole('button', { name: 'Resume' }).click();
  await win(page, game);
  expect(await game.getByText('Nothing can be stored here').count()).toBe(notices);
  await link(game, 'Bests').click();
  await button(game, 'Watch the replay').click();
  await game.locator('.ending', { hasText: 'Won' }).waitFor();
  await link(game, 'Play').first().click();
  await statBecomes(game, 'Ever', '2');
});

test('the page plays as the text of a frame, and waits while that is out of view', async (context) => {
  const page = await openPage(context);
  const text = readFileSync(await exported(bars(), join(folderWith(), 'game.html')), 'utf8');
  await page.goto(
    (
      await staticHost(
        folderWith({ 'index.html': '<iframe width="1100" height="620"></iframe><p style="height: 400vh">' }),
      )
    ).url,
  );
  await page.locator('iframe').evaluate((frame, srcdoc) => frame.setAttribute('srcdoc', srcdoc), text);
  const game = page.frameLocator('iframe');
  await phaseIs(game, 'running');
  await page.evaluate(() => scrollTo(0, 2000));
  await phaseIs(game, 'paused');
  await game.locator('.banner').getByRole('button', { name: 'Resume' }).click();
  await win(page, game);
  await link(game, 'Bests').click();
  await button(game, 'Watch the replay').waitFor();
});

test('a phone plays by touch', async (context) => {
  const page = await openPage(context, PHONE);
  await page.goto(
    onDisk(await exported(bars(), join(folderWith(), 'game.html'), '--title', 'A long title '.repeat(9))),
  );
  await phaseIs(page, 'running');
  await page.locator('.touch').getByRole('button', { name: 'Hard drop' }).tap();
  await statBecomes(page, 'Cleared', '1');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});

test('two play on one screen, with attacks', async (context) => {
  const page = await openPage(context);
  await page.goto(onDisk(await exported('guideline', join(folderWith(), 'game.html'))));
  await link(page, 'One screen').click();
  expect(await page.getByLabel('Clears send garbage').isChecked()).toBe(true);
  await page.getByLabel('Seat 2').selectOption('bot2');
  await button(page, 'Start').click();
  await eventually(async () => {
    await press(page, 'Space');
    return button(page, 'Next round').count();
  }).toBe(1);
});

test('pictures, sounds and the skin come along, also into a replay', async (context) => {
  const page = await openPage(context);
  const green = png(16, 16, () => [0, 255, 0, 255]);
  const blue = png(16, 16, () => [0, 0, 255, 255]);
  const plugins = folderWith({
    ...inFolder('gems', gemFiles('gems', green)),
    ...inFolder('sky', skinFiles('sky', blue)),
  });
  await page.goto(onDisk(await exported('gems+sky', join(folderWith(), 'game.html'), '--plugins', plugins)));
  const shows = (color: number[]) =>
    page.evaluate((color) => {
      const canvas = document.querySelector<HTMLCanvasElement>('.well canvas');
      if (!canvas?.width) return false;
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.some((_, at) => at % 4 === 0 && color.every((part, index) => data[at + index] === part));
    }, color);
  await phaseIs(page, 'running');
  await eventually(() => shows([0, 255, 0])).toBe(true);
  await press(page, 'Space');
  await eventually(() => shows([0, 0, 255])).toBe(true);
  await phaseIs(page, 'over');
  expect(readReplay(readFileSync(await saveReplay(page))).assets.size).toBe(2);
});

test('markup in a name or a source stays text, and a plugin sees no page', async (context) => {
  const page = await openPage(context);
  const name = '</title></script><!--<script>"$&';
  const odd = plugin(
    'odd',
    `name: ${JSON.stringify(name)}, description: '"><img src=x>', tick(_, game) { game.show('Page', typeof document); }`,
    '/* </script><script>throw 1</script> <!-- */',
  );
  await page.goto(onDisk(await exported(`${bars()}+${odd}`, join(folderWith(), 'game.html'))));
  await clearLine(page);
  await statBecomes(page, 'Page', 'undefined');
  expect([await page.title(), await page.locator('h1').textContent()]).toEqual([`Bars + ${name}`, `Bars + ${name}`]);
});
