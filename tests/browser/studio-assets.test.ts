import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { gemFiles, hashOf, inFolder, noise, picture, skinFiles } from '../support/asset-plugin.ts';
import { openPage, PHONE, siteWith } from '../support/browser.ts';
import { startServer } from '../support/cli.ts';
import { png, wav } from '../support/media.ts';
import { clientAt } from '../support/server-client.ts';
import { agree } from './scores-support.ts';
import { button, codeIn, errorIn, giveName, writeCode } from './studio-support.ts';
import { eventually } from './support.ts';

const site = siteWith(inFolder('gems', gemFiles('gems')));

async function drop(page, name: string, bytes: Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
      return transfer;
    },
    [name, bytes.toString('base64')],
  );
  await page.locator('.cm-content').dispatchEvent('drop', { dataTransfer });
}

async function pick(page, files: Record<string, Buffer>): Promise<void> {
  await button(page, 'Add a file').click();
  const chosen = Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: '' }));
  await page.locator('dialog input[type=file]').setInputFiles(chosen);
}

async function rename(page, to: string): Promise<void> {
  await page.getByLabel('File name').fill(to);
  await button(page, 'Rename').click();
}

test('a dropped picture is shown, imported, renamed and removed, and outlasts a reload and a second tab', async (context) => {
  const page = await openPage(context);
  await page.goto(`${await site()}/studio`);
  await page.getByRole('heading', { name: 'guideline+my-scoring' }).waitFor();
  await drop(page, 'My gem (1).PNG', noise(6, 1));
  await page.getByText('1024 × 1530 pixels').waitFor();
  await button(page, 'Import it in my-scoring.ts').click();
  await button(page, 'My-gem-1.png').click();
  await rename(page, 'gem.wav');
  await page.getByText('Give a name such as gem.png').waitFor();
  await rename(page, 'art/gem.png');
  await button(page, 'my-scoring.ts').click();
  expect(await codeIn(page)).toContain("import myGemPicture from './art/gem.png';");

  const other = await page.context().newPage();
  await other.goto(`${await site()}/studio`);
  await page.reload();
  for (const tab of [page, other]) {
    await button(tab, 'art/gem.png').click();
    await tab.getByText('1024 × 1530 pixels').waitFor();
    expect(await errorIn(tab)).toBe('');
  }
  await drop(page, 'more.png', noise(3, 2));
  await page.getByText('over the limit of 8 MB').waitFor();
  await drop(page, 'pop.wav', wav(2));
  await button(other, 'pop.wav').click();
  await eventually(() => other.locator('audio').evaluate((audio) => audio.duration)).toBe(2);
  await button(page, 'Remove').click();
  await agree(page);
  await button(other, 'pop.wav').waitFor({ state: 'detached' });
});

test('the game shows a picture that no server has, also after a reload', async (context) => {
  const page = await openPage(context);
  await page.goto(`${await site()}/studio?open=gems`);
  await pick(page, { 'gem.png': png(8, 8, () => [255, 0, 255, 255]) });
  const showsMagenta = () =>
    [...document.querySelectorAll<HTMLCanvasElement>('.playtest canvas')].some((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width || 1, canvas.height || 1);
      return new Uint32Array(data.buffer).includes(0xffff00ff);
    });
  await eventually(() => page.evaluate(showsMagenta)).toBe(true);
  await page.reload();
  await eventually(() => page.evaluate(showsMagenta)).toBe(true);
});

test('on a phone, picked files make a skin that is published, and bad ones are refused by name', async (context) => {
  const page = await openPage(context, PHONE);
  const server = await startServer(['--publishing', 'open', '--check-seconds', '150']);
  onTestFinished(() => void server.stop());
  await page.goto(`${server.url}/studio`);
  await writeCode(page, skinFiles('my-glass')['index.ts']);
  await pick(page, { 'photo.jpg': picture(0), 'fake.png': wav(), 'gem.png': picture(1), 'pop.wav': wav() });
  await page.getByText(/"photo.jpg" was not added.*"fake.png" is not the PNG/s).waitFor();
  await button(page, 'Dismiss').click();
  await rename(page, 'sounds/pop.wav');
  await page.getByRole('heading', { name: /^guideline/ }).waitFor();
  await eventually(() => errorIn(page)).toBe('');
  await button(page, 'Publish').click();
  await giveName(page, 'Smith');
  await button(page, 'Check and publish').dblclick();
  await page.getByText('Version 1 of "my-glass" is published').waitFor();
  expect((await clientAt(server.url).get(`/api/assets/${hashOf(picture(1))}`)).body).toEqual(picture(1));
  await page.getByRole('link', { name: 'Open its page' }).click();
  await page.getByText('16 × 16 pixels').waitFor();
});

test('a remix has the files, its zip opens elsewhere with them, and its link says what it leaves out', async (context) => {
  const [page, friend] = [await openPage(context), await openPage(context)];
  await page.goto(`${await site()}/studio?open=gems`);
  await button(page, 'sounds/pop.wav').waitFor();
  await pick(page, { 'gem.png': picture(5) });
  await page.getByText('16 × 16 pixels').waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  const buffer = readFileSync(await download.path());
  const zipped = unzipSync(buffer);
  expect([zipped['gems/gem.png'], zipped['gems/sounds/pop.wav']].map(hashOf)).toEqual([picture(5), wav()].map(hashOf));

  await button(page, 'Share').click();
  await page.getByText('A link cannot carry pictures or sounds').waitFor();
  await friend.goto(await page.getByLabel('Link', { exact: true }).inputValue());
  await button(friend, 'gem.png').click();
  await friend.getByText('This file is not in this browser').waitFor();
  await friend.getByRole('heading', { name: 'gems' }).waitFor();
  await button(friend, 'New or open').click();
  await friend.locator('dialog input[type=file]').setInputFiles({ name: 'gems.zip', mimeType: '', buffer });
  await friend.getByText('16 × 16 pixels').waitFor();
});
