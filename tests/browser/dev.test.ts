import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openPage, phaseIs, statOf } from '../support/browser.ts';
import { startServer } from '../support/cli.ts';
import { folderWith, pluginText } from '../support/files.ts';
import { freePort } from '../support/services.ts';
import { eventually, press, statBecomes } from './support.ts';

const paying = (points: string, more = '') =>
  pluginText(
    'pay',
    `role: 'scoring', rules: { gravity: 0, ${more} },
    score(event) { event.points = ${points}; console.log('paid', event.points); }`,
  );

async function dev(context, text: string) {
  const page = await openPage(context);
  const path = join(folderWith({ 'pay.ts': text }), 'pay.ts');
  const port = String(await freePort());
  const start = async () => {
    const server = await startServer([path, '--port', port], { command: 'dev' });
    onTestFinished(() => void server.stop());
    return server;
  };
  const server = await start();
  await page.goto(`${server.url}/?dev`);
  const error = async () => (await page.locator('.trouble pre').allTextContents()).join();
  return { page, server, start, error, save: (next: string) => writeFileSync(path, next) };
}

test('a misspelt field is warned of before its hook runs, and one in a helper when it is reached', async (context) => {
  const { page, save } = await dev(context, pluginText('pay', 'score(event) { event.pionts += 777; }'));
  const warnings = () => page.getByLabel('Warnings').locator('li').allTextContents();
  await eventually(warnings).toEqual([expect.stringMatching(/^pay\.ts:\d+: .*"pionts". Did you mean "points"\?/)]);
  await phaseIs(page, 'running');
  await press(page, 'Space');
  await statBecomes(page, 'Pieces', '1');
  expect(await warnings()).toHaveLength(1);
  save(pluginText('pay', 'score(event) { pay(event); }', 'const pay = ({ lables }) => lables;'));
  await eventually(warnings).toEqual([expect.stringContaining('Did you mean "labels"?')]);
  save(paying('1'));
  await eventually(warnings).toEqual([]);
});

test("the page and the terminal give `check`'s warnings, until the cause is mended", async (context) => {
  const { page, server, save } = await dev(context, pluginText('pay', "ranking: { by: [['gems', 'high']] },"));
  const warning = page.getByText('pay.ts:2: the ranking is by "gems"');
  await warning.waitFor();
  await eventually(server.output).toContain('Warning: pay.ts:2: the ranking is by "gems"');
  save(paying('1'));
  await warning.waitFor({ state: 'detached' });
});

test('a save changes the game in play, a broken one pauses it, and the next good one resumes', async (context) => {
  const { page, save, error } = await dev(context, paying('1'));
  const logged = () => page.locator('.notes .said').allTextContents();
  await phaseIs(page, 'running');
  await press(page, 'Space Space Space');
  await statBecomes(page, 'Score', '3');

  save(paying('10'));
  await statBecomes(page, 'Score', '30');
  await eventually(logged).toEqual(['paid 10', 'paid 10', 'paid 10']);

  save(paying('10 +* 2'));
  await eventually(error).toMatch(/pay\.ts:3: SyntaxError.*\n.*\n> 3 \|/);
  await phaseIs(page, 'paused');
  expect(await statOf(page, 'Score')).toBe('30');
  save(paying('10'));
  await phaseIs(page, 'running');
  expect(await error()).toBe('');

  save(paying('missing'));
  await eventually(error).toMatch(/pay\.ts:3 in plugin "pay", hook "score", frame \d+: .*missing/);
  save(paying('5', 'width: 3'));
  await eventually(error).toMatch(/does not fit/);
  save(paying('7'));
  await statBecomes(page, 'Score', '21');
  await phaseIs(page, 'running');
  await press(page, 'Space');
  await statBecomes(page, 'Score', '28');
});

test('a plugin that is broken from the start is mended, and the game outlives the command', async (context) => {
  const { page, server, start, save, error } = await dev(context, pluginText('pay', 'claer() {}'));
  await eventually(error).toContain('Did you mean "clear"?');
  save(paying('4'));
  await phaseIs(page, 'running');
  await press(page, 'Space');
  await statBecomes(page, 'Score', '4');

  await server.stop();
  await page.getByText('minosmith dev has stopped').waitFor();
  save(paying('9'));
  await start();
  await statBecomes(page, 'Score', '9');
});
