import { expect, test } from 'vitest';
import { writeReplay } from '../../core/replay/file.ts';
import { replayOf } from '../../core/replay/replay.ts';
import { readLog } from '../../core/timeline/log.ts';
import { botGame, open } from '../core/replay/games.ts';
import { openPage, PHONE, phaseIs, siteWith, startGame, statOf } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { button } from './studio-support.ts';
import { DOTS, eventually, expectAccessible, press, replayIn, statBecomes, TAPS_ONLY, topOut } from './support.ts';

const site = siteWith({
  ...DOTS,
  'gifts.ts': pluginText(
    'gifts',
    `ready(_, game) { game.ask('gift', { title: 'A gift', choices: [{ id: 'ruin', label: 'Ruin' }, { id: 'life', label: 'Long life' }] }); },
    choose(event, game) { if (event.choice === 'ruin') game.end('lost'); }`,
  ),
  'horn.ts': pluginText('horn', `actions: { horn: { label: 'Horn', key: 'KeyH' } }`),
});
const outline = (page, whose = 'bot') => page.locator(`.outlines [data-move="${whose}"] .border`);

async function practise(page, variant: string, seed = 1) {
  await page.goto(`${await site()}/?screen=practice&v=${encodeURIComponent(variant)}&seed=${seed}`);
  await phaseIs(page, 'paused');
}

async function askHint(page): Promise<string> {
  await button(page, 'Hint').click();
  return page.locator('.advice').innerText();
}

async function hintGoes(page) {
  await page.locator('.advice').waitFor({ state: 'detached' });
  expect(await page.locator('.outlines').count()).toBe(0);
}

async function watch(page, session) {
  const body = Buffer.from(writeReplay(replayOf(session)));
  await page.route('**/games/1', (route) => route.fulfill({ body }));
  await page.goto(`${await site()}/?replay=games/1`);
  await page.locator('.transport').waitFor();
}

/** Every piece is dropped where it appears. */
function carelessGame() {
  const session = open('guideline');
  while (!session.result) {
    session.tick(20);
    session.tap('hardDrop');
  }
  return session;
}

/** The bot seems to think for ever, as it never hears the question, until `heldUp` is cleared. */
function holdUpTheBot(page) {
  return page.addInitScript(() => {
    globalThis.Worker = class extends Worker {
      override postMessage(message) {
        if (!globalThis.heldUp || !/advise|review/.test(message.method)) super.postMessage(message);
      }
    };
    globalThis.heldUp = true;
  });
}

test('a hint stays while the piece is steered, and goes at a lock, an undo, a stroke or another hold', async (context) => {
  const page = await openPage(context, { settings: TAPS_ONLY });
  await practise(page, 'guideline');
  await press(page, 'h');
  const border = await outline(page).getAttribute('d');
  await expectAccessible(page);
  await press(page, 'ArrowLeft ArrowUp');
  await eventually(() => statOf(page, 'Time')).not.toBe('0:00.00');
  expect(await outline(page).getAttribute('d')).toBe(border);
  await press(page, 'Space');
  await hintGoes(page);

  await askHint(page);
  await phaseIs(page, 'paused');
  await press(page, 'Control+z');
  await hintGoes(page);

  await askHint(page);
  await page.locator('.well canvas').click();
  await hintGoes(page);

  if ((await askHint(page)).includes('Hold')) {
    await press(page, 'c');
    await page.getByText('Place the piece as marked.', { exact: true }).waitFor();
  }
  await press(page, 'c');
  await hintGoes(page);
});

test('hints leave nothing in the replay, and a game outside practice has none', async (context) => {
  const page = await openPage(context, { settings: TAPS_ONLY });
  await practise(page, 'guideline');
  await button(page, 'Hint').dblclick();
  await outline(page).waitFor();
  await topOut(page);
  expect(await button(page, 'Hint').isDisabled()).toBe(true);
  const entries = [...readLog((await replayIn(page)).log)];
  expect(new Set(entries.map((entry) => (entry.kind === 'key' ? entry.action : entry.kind)))).toEqual(
    new Set(['hardDrop']),
  );

  await startGame(page, await site(), 'guideline');
  await press(page, 'h Space');
  await statBecomes(page, 'Pieces', '1');
  expect(await button(page, 'Hint').count()).toBe(0);
  expect(page.workers()).toHaveLength(1);
});

test('a move made while the bot thinks is played, and ends the thinking', async (context) => {
  const page = await openPage(context);
  await holdUpTheBot(page);
  await practise(page, 'guideline');
  await press(page, 'h');
  await page.getByText('The bot is thinking').waitFor();
  await eventually(() => page.workers().length).toBeGreaterThan(1);
  await press(page, 'Space');
  await statBecomes(page, 'Pieces', '1');
  await eventually(() => page.workers().length).toBe(1);
  expect(await page.locator('.news').innerText()).toBe('');
  await page.evaluate('heldUp = false');
  expect(await askHint(page)).toContain('as marked');
});

test('the outline lies on a board that is on its side, also after the window changes', async (context) => {
  const page = await openPage(context);
  await practise(page, 'dots+sideways');
  await askHint(page);
  for (const width of [1200, 500]) {
    await page.setViewportSize({ width, height: 700 });
    await eventually(async () => {
      const board = await page.locator('.well canvas').boundingBox();
      const cell = await outline(page).evaluate((path) => path.getBoundingClientRect().toJSON());
      return [board.x + board.width - cell.right, cell.height - board.height / 9].map((gap) => Math.abs(gap) < 1);
    }).toEqual([true, true]);
  }
});

test('in a game without pieces, the keys of a hint make its match', async (context) => {
  const page = await openPage(context, { settings: TAPS_ONLY });
  // With this seed the best move is a match, and not the start of one.
  await practise(page, 'swap', 2);
  const runs = [...(await askHint(page)).matchAll(/(Left|Right|Up|Down|Swap)(?:\s×(\d+))?/g)];
  const keys = runs.flatMap(([, name, times = 1]) =>
    Array(Number(times)).fill(name === 'Swap' ? 'Space' : `Arrow${name}`),
  );
  for (const key of keys) {
    await outline(page).waitFor();
    await press(page, key);
  }
  await hintGoes(page);
  await eventually(() => statOf(page, 'Matches')).not.toBe('0');
});

test('at a menu a hint names the answer, until one is given', async (context) => {
  const page = await openPage(context);
  await practise(page, 'guideline+gifts');
  expect(await askHint(page)).toBe('Choose “Long life”.');
  await page.locator('.choice[aria-disabled="false"]', { hasText: 'Long life' }).click();
  await hintGoes(page);
});

test('a game that uses H keeps it', async (context) => {
  const page = await openPage(context);
  await practise(page, 'dots+horn');
  await press(page, 'h');
  await phaseIs(page, 'running');
  expect(await button(page, 'Hint').getAttribute('aria-keyshortcuts')).toBeNull();
});

test("on the smallest phone all of practice's buttons fit", async (context) => {
  const page = await openPage(context, { ...PHONE, viewport: { width: 320, height: 560 } });
  await practise(page, 'guideline');
  const { x, width } = await button(page, 'Edit').boundingBox();
  expect(x + width).toBeLessThanOrEqual(320);
});

test('a review marks moves, and choosing one stops there and shows both', async (context) => {
  const page = await openPage(context);
  await watch(page, carelessGame());
  await button(page, 'Review').dblclick();
  const moves = page.locator('.mistakes button');
  await moves.first().click();
  await outline(page).waitFor();
  expect(await outline(page, 'played').getAttribute('d')).not.toBe(await outline(page).getAttribute('d'));
  expect(await page.locator('.mistake-legend').innerText()).toMatch(/Move \d+\s+Played\s+The bot/);
  expect(await page.locator('.mistake-marks button').count()).toBe(await moves.count());
  await expectAccessible(page);
  await press(page, 'Space');
  await outline(page).waitFor({ state: 'detached' });

  await page.locator('.mistake-marks button').last().click();
  await page.locator('.mistakes li:last-child [aria-current]').waitFor();
  await button(page, 'Take over').click();
  await button(page, 'Back to replay').click();
  await outline(page).waitFor();
});

test('a review says so when it finds nothing', async (context) => {
  const page = await openPage(context);
  const session = open('guideline');
  session.tick(5);
  await watch(page, session);
  await button(page, 'Review').click();
  await page.getByText('no move worth marking').waitFor();
});

test('under a review the viewer seeks, and Stop or leaving ends its worker', async (context) => {
  const page = await openPage(context);
  await holdUpTheBot(page);
  await watch(page, botGame('guideline', 8));
  await button(page, 'Review').focus();
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await page.getByRole('progressbar', { name: 'Reviewed' }).waitFor();
  await press(page, 'ArrowLeft Home ArrowRight');
  await page.locator('main[data-frame="1"]').waitFor();
  await button(page, 'Stop').click();
  await eventually(() => page.workers().length).toBe(1);
  await button(page, 'Review').click();
  await eventually(() => page.workers().length).toBeGreaterThan(1);
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('link', { name: 'Replays' }).click();
  await eventually(() => page.workers().length).toBe(0);
  await page.goBack();
  await button(page, 'Review').waitFor();
});
