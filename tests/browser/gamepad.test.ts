import { expect, test } from 'vitest';
import { openPage, phaseIs, siteWith } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { looksRight } from './scores-support.ts';
import { DOTS, eventually, keysIn, statBecomes, TAPS_ONLY } from './support.ts';

const site = siteWith({
  ...DOTS,
  'saver.ts': pluginText('saver', "base: 'dots', settled(event, game) { game.save(true); },"),
});
const BUTTONS = { A: 0, B: 1, LB: 4, RB: 5, Start: 9, Up: 12, Down: 13, Left: 14, Right: 15 };

/** Its third axis is a trigger that has not been touched yet. */
async function openWithPad(context, query: string) {
  const page = await openPage(context, { settings: TAPS_ONLY });
  await page.addInitScript(() => {
    window.pad = { id: 'pad', axes: [0, 0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [window.pad];
    window.settle = async () => {
      for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    };
  });
  await page.goto(`${await site()}/?${query}`, { waitUntil: 'networkidle' });
  return page;
}

function hold(page, name: string, ...states: boolean[]): Promise<void> {
  return page.evaluate(
    async ([index, states]) => {
      for (window.pad.buttons[index].pressed of states) await new Promise(requestAnimationFrame);
      await window.settle();
    },
    [BUTTONS[name], states],
  );
}

async function tap(page, names: string): Promise<void> {
  for (const name of names.split(' ')) await hold(page, name, true, false);
}

/** Steers towards `target` with the cross alone. */
async function steerTo(page, target): Promise<void> {
  for (let steps = 0; steps < 40; steps++) {
    const way = await target.evaluate((goal) => {
      const marked = document.querySelector('[data-pad]');
      if (marked?.contains(goal) && goal === document.activeElement) return undefined;
      if (!marked) return 'Down';
      const [from, to] = [marked, goal].map((each) => each.getBoundingClientRect());
      if (to.top >= from.bottom || to.bottom <= from.top) return to.top > from.top ? 'Down' : 'Up';
      return to.left > from.left ? 'Right' : 'Left';
    });
    if (!way) return;
    await tap(page, way);
  }
  throw new Error(`The cross does not reach ${target}.`);
}

async function choose(page, name: string): Promise<void> {
  await steerTo(page, page.getByRole('button', { name, exact: true }));
  await tap(page, 'A');
}

const stored = (page) => page.evaluate(() => JSON.parse(localStorage['minosmith.settings']));

test('a gamepad opens the settings, works every kind of field, binds a trigger and closes them', async (context) => {
  const page = await openWithPad(context, 'replay');
  await choose(page, 'Settings');
  await steerTo(page, page.getByLabel('Delay before repeat (DAS)'));
  await tap(page, 'A Down Down');
  await looksRight(page, 'gamepad-settings');
  await tap(page, 'B');
  await steerTo(page, page.getByLabel('Instant soft drop'));
  await tap(page, 'A');
  await steerTo(page, page.getByLabel('Held soft drop acts on a new piece'));
  await tap(page, 'A Up Up Up A');
  expect((await stored(page)).handling).toMatchObject({ das: 58, softDropFactor: 'instant', heldSoftDrop: 'off' });

  await choose(page, 'Look and sound');
  await steerTo(page, page.getByLabel('Volume', { exact: true }));
  const { volume } = await stored(page);
  await tap(page, 'Right');
  expect((await stored(page)).volume).toBeGreaterThan(volume);

  await choose(page, 'Controls');
  await choose(page, 'Add a key for Hold');
  await page.evaluate(async () => {
    for (window.pad.axes[2] of [-0.9, 0.1, 1, -1]) await window.settle();
  });
  await page.getByText('Axis 2+ is now Hold.').waitFor();
  await tap(page, 'A B');
  await page.getByText('Pad B is now Hold. Turn right has no button.').waitFor();
  await looksRight(page, 'gamepad-controls');
  await tap(page, 'B');
  await eventually(() => page.locator('dialog').count()).toBe(0);
});

test('a gamepad plays, steers the pause with presses that the game never hears, and goes on', async (context) => {
  const page = await openWithPad(context, 'v=dots');
  await phaseIs(page, 'running');
  await tap(page, 'Left A');
  expect(await page.locator('[data-pad]').count()).toBe(0);
  await tap(page, 'Start');
  await eventually(() => page.locator('[data-pad]').textContent()).toBe('Resume');
  await looksRight(page, 'gamepad-pause');
  await tap(page, 'RB LB A');
  await phaseIs(page, 'running');
  await tap(page, 'Start');
  await hold(page, 'Right', true);
  await tap(page, 'Start');
  await statBecomes(page, 'Column', '8');
  expect(await keysIn(page)).toEqual(['+left', '-left', '+rotateCcw', '-rotateCcw', '+right']);
});

test('a gamepad goes from a result to its replay, works the viewer and comes back', async (context) => {
  const page = await openWithPad(context, 'v=dots');
  await phaseIs(page, 'running');
  while ((await page.locator('.game').getAttribute('data-phase')) === 'running') await tap(page, 'Up');
  // Presses that follow a game's end too closely are passed over.
  await eventually(async () => {
    await tap(page, 'RB');
    return page.locator('[data-pad]').textContent();
  }).toBe('Watch');
  await tap(page, 'A');
  const position = page.getByRole('slider', { name: 'Position' });
  await steerTo(page, page.getByLabel('Speed'));
  await tap(page, 'A Down A');
  expect(await page.getByLabel('Speed').inputValue()).toBe('2');
  await tap(page, 'B');
  await position.waitFor({ state: 'detached' });
});

test('in practice a gamepad begins the game, and its pause leads to the tools', async (context) => {
  const page = await openWithPad(context, 'screen=practice&v=dots');
  await phaseIs(page, 'paused');
  await tap(page, 'Up');
  await statBecomes(page, 'Pieces', '1');
  await tap(page, 'Start');
  await choose(page, 'Undo');
  await statBecomes(page, 'Pieces', '0');
});

test('a gamepad answers a question, with no and then with yes', async (context) => {
  const page = await openWithPad(context, 'v=saver');
  await phaseIs(page, 'running');
  await tap(page, 'Up');
  await statBecomes(page, 'Pieces', '1');
  await tap(page, 'Start');
  await choose(page, 'Reset progress');
  await eventually(() => page.locator('[data-pad]').textContent()).toBe('Cancel');
  await tap(page, 'B');
  await eventually(() => page.locator('dialog').count()).toBe(0);
  await choose(page, 'Reset progress');
  await choose(page, 'Yes, go ahead');
  await statBecomes(page, 'Pieces', '0');
});
