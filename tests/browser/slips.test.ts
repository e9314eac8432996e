// The pages under a slow server, a held key, Back and a mistyped value.
import { expect, test } from 'vitest';
import { openPage, saveReplay, siteWith, startGame, statOf } from '../support/browser.ts';
import { button, codeIn, link, writeCode } from './studio-support.ts';
import { eventually } from './support.ts';

const site = siteWith();

/** Requests that match wait until `release`, which gives them their answers. */
async function holdUp(page, pattern: string, method = 'GET') {
  const held = [];
  await page.route(pattern, (route) =>
    route.request().method() === method ? void held.push(route) : route.fallback(),
  );
  const release = async (): Promise<void> => {
    await held[0].continue();
    await (await held[0].request().response()).finished();
  };
  return { count: () => held.length, release };
}

/** By then the page has acted on every answer that it had. */
async function settled(page): Promise<void> {
  await page.evaluate(async () => {
    await (await fetch('api/site')).text();
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  });
}

test('the list of rooms waits for a slow answer, and then asks again', async (context) => {
  const page = await openPage(context);
  await page.clock.install();
  const list = await holdUp(page, '**/api/rooms');
  await page.goto(`${await site()}/?screen=rooms`);
  await button(page, 'Open a room').waitFor();
  await eventually(list.count).toBe(1);
  await page.clock.fastForward(4100);
  await settled(page);
  expect(list.count()).toBe(1);
  await list.release();
  await page.getByText('None is open just now.').waitFor();
  await eventually(list.count).toBe(2);
});

test('a room that is slow to open does not fetch a player who has gone elsewhere', async (context) => {
  const page = await openPage(context);
  const opening = await holdUp(page, '**/api/rooms', 'POST');
  await page.goto(`${await site()}/?screen=rooms`);
  await button(page, 'Open a room').click();
  await eventually(opening.count).toBe(1);
  await link(page, 'Scores').click();
  await page.getByRole('heading', { name: 'All boards' }).waitFor();
  await opening.release();
  await settled(page);
  expect(page.url()).toMatch(/screen=scores$/);
});

test('a replay that never comes, and a profile on a server that is down, are each told', async (context) => {
  const page = await openPage(context);
  await page.clock.install();
  const replay = await holdUp(page, '**/api/scores/1/replay');
  await page.goto(`${await site()}/?replay=api%2Fscores%2F1%2Freplay`);
  await eventually(replay.count).toBe(1);
  await page.clock.fastForward(21_000);
  await page.getByText('The server cannot be reached.').waitFor();

  await page.route('**/api/me', (route) => route.abort());
  await page.goto(`${await site()}/?screen=profile`);
  await page.getByRole('heading', { name: 'This profile cannot be shown' }).waitFor();
});

test('a held Space starts a replay once, and leaving the viewer ends its workers', async (context) => {
  const page = await openPage(context);
  await startGame(page, await site(), 'guideline');
  await eventually(() => statOf(page, 'Time')).toMatch(/^0:(?!00)/);
  const file = await saveReplay(page);
  await page.goto(`${await site()}/?replay`);
  await page.locator('input[type=file]').setInputFiles(file);
  await page.getByLabel('Speed').selectOption('0.1');
  await button(page, 'Previous piece').click();
  await button(page, 'Play').waitFor();
  // At this speed, three animation frames cannot reach the replay's end.
  const label = await page.evaluate(async () => {
    for (const repeat of [false, true])
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: ' ', repeat, bubbles: true }));
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return document.querySelector('.transport .primary').ariaLabel;
  });
  expect(label).toBe('Pause');
  await link(page, 'Scores').click();
  await eventually(() => page.workers().length).toBe(0);
});

test('a match on one screen does not start while its rounds are mistyped', async (context) => {
  const page = await openPage(context);
  await page.goto(`${await site()}/?screen=local`);
  await page.getByLabel('Rounds to win').fill('20');
  await eventually(() => button(page, 'Start').isDisabled()).toBe(true);
  await page.getByLabel('Rounds to win').fill('3');
  await eventually(() => button(page, 'Start').isDisabled()).toBe(false);
});

test('a studio that Back brings out of the cache takes up the draft and the pieces as they are now', async (context) => {
  const page = await openPage(context);
  const changeUnheard = (from: string, to: string) =>
    page.evaluate(
      ([from, to]) => {
        for (const key of Object.keys(localStorage)) localStorage[key] = localStorage[key].replace(from, to);
        dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
      },
      [from, to],
    );
  await page.goto(`${await site()}/studio`);
  await writeCode(page, '// Before');
  await changeUnheard('// Before', '// After');
  await eventually(() => codeIn(page)).toBe('// After');
  await button(page, 'Piece designer').click();
  const name = page.locator('.design-export input');
  await name.fill('Old set');
  await changeUnheard('Old set', 'New set');
  await eventually(() => name.inputValue()).toBe('New set');
});

test('a plugin that comes after its dialog was closed does not take the place of the open draft', async (context) => {
  const page = await openPage(context);
  await page.goto(`${await site()}/studio`);
  await writeCode(page, '// Mine');
  const { listings } = await (await fetch(`${await site()}/api/listings?ids=cascade`)).json();
  const code = await holdUp(page, `**/api/code/${listings.find(({ id }) => id === 'cascade').hash}`);
  await button(page, 'New or open').click();
  await button(page, 'cascade').click();
  await eventually(code.count).toBe(1);
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await code.release();
  await settled(page);
  expect(await codeIn(page)).toBe('// Mine');
});
