import { expect, test } from 'vitest';
import { PHONE, phaseIs, statOf } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { enterRoom } from '../support/room-member.ts';
import { ADMIN_TOKEN } from '../support/server.ts';
import { agree, click, community, enter, looksRight, visit } from './scores-support.ts';
import { eventually, statBecomes } from './support.ts';

const FIELD = 'Say something';
const site = community({ 'still.ts': pluginText('still', 'rules: { gravity: 0 },') });

async function openRoom() {
  const { url, admin } = await site();
  const { id } = (await admin.post('/api/rooms', { variant: 'guideline+still' })).body;
  return { url, id, link: `${url}/?room=${id}` };
}

const linesOn = (page) => page.locator('.chat-line > p').allTextContents();

test('a line is shown as text, reported and banned for, and a mute outlasts a reload and a new connection', async (context) => {
  const { url, id, link } = await openRoom();
  const page = await visit(context);
  await page.goto(link);
  await enter(page, FIELD, 'x'.repeat(203));
  await page.getByText('Take out 3.').waitFor();
  const rude = { name: 'ليلى', browser: 'the-browser-of-a-pest', chat: true };
  const pest = await enterRoom(url, id, rude);
  await enter(page, FIELD, 'hello');
  await eventually(() => linesOn(page)).toEqual(['Guest 1: hello ']);
  pest.send({ type: 'say', text: '<img src=x> \u202erude' });
  await click(page, 'Mute or report ليلى');
  await looksRight(page, 'chat-room');
  await click(page, 'Report this line');
  await eventually(() => linesOn(page)).toEqual(['Guest 1: hello ', 'ليلى: <img src=x> rude Reported']);
  await click(page, 'Mute or report ليلى');
  await click(page, 'Mute ليلى');
  await page.reload();
  await page.getByText('Muted: 1').click();

  const again = await enterRoom(url, id, { ...rude, name: 'Someone else' });
  again.send({ type: 'say', text: 'me again' });
  await eventually(() => again.lines).toHaveLength(1);
  await enter(page, FIELD, 'quiet here');
  await eventually(() => linesOn(page)).toEqual(['Guest 1: hello ', 'Guest 1: quiet here ']);
  await click(page, 'Unmute ليلى');
  await eventually(() => linesOn(page)).toHaveLength(4);

  await page.goto(`${url}/admin`);
  await enter(page, 'Admin token', ADMIN_TOKEN);
  await click(page, 'Reports');
  await page.getByText('<img src=x> rude').waitFor();
  await looksRight(page, 'admin-reports');
  await click(page, 'Ban this guest');
  await agree(page);
  await page.getByText('Banned', { exact: true }).waitFor();
  expect(await again.refusalOf({ type: 'say', text: 'and again' })).toContain('banned');
  await click(page, 'Dismiss');
  await page.getByText('No line is reported.').waitFor();
});

test('in a match on a phone, keys go to the game or to chat and never both, and chat covers nothing', async (context) => {
  const { url, id, link } = await openRoom();
  const page = await visit(context, PHONE);
  const { keyboard } = page;
  const field = page.getByLabel(FIELD);
  const toggle = page.locator('.chat-toggle');
  await page.goto(link);
  await click(page, 'Ready');
  const rival = await enterRoom(url, id, { name: 'Rival', chat: true });
  await toggle.click();
  await field.pressSequentially('good');
  rival.send({ type: 'ready', ready: true });
  await phaseIs(page, 'running');
  expect(await toggle.getAttribute('aria-expanded')).toBe('false');
  await keyboard.press('Space');
  await statBecomes(page, 'Pieces', '1');

  // The key is still held, and repeats, when the field is tapped.
  await keyboard.down('z');
  await toggle.click();
  await field.click();
  await keyboard.down('z');
  await keyboard.up('z');
  await keyboard.press('End');
  await keyboard.type(' luck z x c');
  expect(await field.inputValue()).toBe('good luck z x c');
  for (const viewport of [
    PHONE.viewport,
    { width: 360, height: 640 },
    { width: 780, height: 360 },
    { width: 1280, height: 720 },
  ]) {
    await page.setViewportSize(viewport);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/chat-match-${viewport.width}.png` });
    // The board takes its new size a frame later.
    await eventually(async () => {
      const chat = await page.locator('.chat').boundingBox();
      for (const part of await page.locator('.well, .touch button, .rival:visible').all()) {
        const { x, y, width, height } = await part.boundingBox();
        const isClear = y >= chat.y + chat.height || x + width <= chat.x;
        if (!isClear || y + height > viewport.height) return `${part} at ${viewport.width} by ${viewport.height}`;
      }
    }).toBeUndefined();
  }
  await keyboard.press('Enter');
  await eventually(() => rival.lines).toMatchObject([{ text: 'good luck z x c' }]);
  expect(await statOf(page, 'Pieces')).toBe('1');
  await keyboard.press('Space');
  await statBecomes(page, 'Pieces', '2');
  await page.setViewportSize({ width: 360, height: 640 });
  await toggle.click();
  rival.send({ type: 'say', text: 'you too' });
  await eventually(() => toggle.textContent()).toContain('1 unreadRival: you too');
  await page.getByRole('img', { name: 'The board of Rival' }).waitFor();
});
