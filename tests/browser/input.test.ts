import { expect, test } from 'vitest';
import { readLog } from '../../core/timeline/log.ts';
import { openPage, PHONE, phaseIs, siteWith, startGame } from '../support/browser.ts';
import {
  DOTS,
  eventually,
  keysIn,
  noteAnnouncements,
  press,
  replayIn,
  statBecomes,
  TAPS_ONLY,
  topOut,
} from './support.ts';

const site = siteWith(DOTS);

async function openDots(context, options = {}, prepare?) {
  const page = await openPage(context, { settings: TAPS_ONLY, ...options });
  if (prepare) await page.addInitScript(prepare);
  await startGame(page, await site(), 'dots');
  return page;
}

async function fingerOn(page) {
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  return (type: string, point?: { x: number; y: number }, ms = 0) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: point ? [point] : [], timestamp: start + ms / 1000 });
}

test('a key that is down when the focus is lost is released', async (context) => {
  const page = await openDots(context);
  await page.keyboard.down('ArrowLeft');
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  expect(await keysIn(page)).toEqual(['+left', '-left']);
});

test("keys go by place and are named by layout; chords and the system's repeats move nothing", async (context) => {
  const page = await openDots(context, {}, () => {
    navigator.keyboard.getLayoutMap = async () => new Map([['KeyZ', 'w']]);
  });
  await eventually(() => page.locator('.keys li', { hasText: 'Turn left' }).textContent()).toBe('W Turn left');
  await press(page, 'Control+ArrowRight Control+x');
  await page.evaluate(() => {
    for (const [type, repeat] of [
      ['keydown', false],
      ['keydown', true],
      ['keyup', false],
    ])
      document.body.dispatchEvent(new KeyboardEvent(type, { code: 'KeyZ', key: 'w', repeat, bubbles: true }));
  });
  expect(await keysIn(page)).toEqual(['+rotateCcw', '-rotateCcw']);
});

const CHARGED = { handling: { das: 60, arr: 0 } };

/** The early presses of the game so far, with their times. */
async function earlyPresses(page) {
  return [...readLog((await replayIn(page)).log)].flatMap((entry) => (entry.early ? [[entry.action, entry.time]] : []));
}

test.for([true, false])(
  'keys held from the lobby act on the first piece, and on the next game (countdown: %s)',
  async (countdown, context) => {
    const page = await openPage(context, { settings: { ...CHARGED, countdown } });
    await page.goto(`${await site()}/?screen=lobby&v=dots`);
    await page.getByRole('button', { name: 'Settings' }).waitFor();
    for (const key of ['ArrowLeft', 'x', 'c', 'Space']) await page.keyboard.down(key);
    await page.evaluate(() => {
      history.pushState(null, '', '?v=dots');
      dispatchEvent(new PopStateEvent('popstate'));
    });
    for (const _ of ['first', 'restarted']) {
      await phaseIs(page, 'running');
      await statBecomes(page, 'Column', '0');
      expect(await earlyPresses(page)).toEqual([
        ['hold', 0],
        ['rotateCw', 0],
        ['left', 0],
      ]);
      await press(page, 'r');
    }
    await phaseIs(page, 'running');
    await page.keyboard.up('ArrowLeft');
    expect(await keysIn(page)).toEqual(['+hold', '+rotateCw', '+left', '-left']);
  },
);

test('a key that is held through "Play again" acts on the first piece', async (context) => {
  const page = await openDots(context, { settings: CHARGED });
  await topOut(page);
  await page.keyboard.down('ArrowLeft');
  await page.getByRole('button', { name: 'Play again' }).click();
  await phaseIs(page, 'running');
  await statBecomes(page, 'Column', '0');
  expect(await earlyPresses(page)).toEqual([['left', 0]]);
});

test('a finger that is down through a restart acts on the first piece', async (context) => {
  const page = await openDots(context, { ...PHONE, settings: CHARGED });
  const { x, y } = await page.getByRole('button', { name: 'Left', exact: true }).boundingBox();
  const finger = await fingerOn(page);
  await finger('touchStart', { x: x + 9, y: y + 9 });
  await statBecomes(page, 'Column', '0');
  await press(page, 'Space');
  await statBecomes(page, 'Pieces', '1');
  await press(page, 'r');
  await statBecomes(page, 'Pieces', '0');
  await phaseIs(page, 'running');
  await statBecomes(page, 'Column', '0');
  expect(await earlyPresses(page)).toEqual([['left', 0]]);
});

test('in practice a key that is held through a restart acts once the game goes on', async (context) => {
  const page = await openPage(context, { settings: CHARGED });
  await page.goto(`${await site()}/?screen=practice&v=dots`);
  await phaseIs(page, 'paused');
  await page.keyboard.down('ArrowLeft');
  await phaseIs(page, 'running');
  await press(page, 'r');
  await page.getByText('Restarted.').waitFor();
  await press(page, 'Escape');
  await statBecomes(page, 'Column', '0');
});

test('a key that goes down in a pause counts from the resume, and one from before the page loaded when it repeats', async (context) => {
  const page = await openDots(context);
  await press(page, 'Escape');
  await phaseIs(page, 'paused');
  await page.keyboard.down('ArrowRight');
  await press(page, 'ArrowLeft Escape');
  await statBecomes(page, 'Column', '8');
  await page.evaluate(() =>
    document.body.dispatchEvent(new KeyboardEvent('keydown', { code: 'ArrowDown', repeat: true, bubbles: true })),
  );
  expect(await keysIn(page)).toEqual(['+right', '+softDrop']);
});

test('on a gamepad, left with a little up is no drop, and unplugging lets go', async (context) => {
  const page = await openDots(context, {}, () => {
    window.pads = [];
    navigator.getGamepads = () => window.pads;
  });
  for (const axes of [[0.2, -0.25], [-0.8, -0.55], null]) {
    await page.evaluate(async (stick) => {
      window.pads = [stick && { axes: stick, buttons: [] }];
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    }, axes);
  }
  expect(await keysIn(page)).toEqual(['+left', '-left']);
});

test.for([
  ['portrait', PHONE.viewport],
  ['landscape', { width: 780, height: 370 }],
])('touch buttons play in %s, beside the board, and a cancelled touch lets go', async ([, viewport], context) => {
  const page = await openDots(context, { ...PHONE, viewport });
  const announced = await noteAnnouncements(page);
  await page.getByRole('button', { name: 'Hard drop' }).tap();
  await page.getByRole('button', { name: 'Ping' }).tap();
  await eventually(announced).toEqual(['Pong <b>']);
  const { x, y, width, height } = await page.getByRole('button', { name: 'Right', exact: true }).boundingBox();
  const board = await page.locator('.well canvas').boundingBox();
  expect(y + height).toBeLessThanOrEqual(viewport.height);
  expect(y > board.y + board.height || x + width < board.x).toBe(true);
  const finger = await fingerOn(page);
  await finger('touchStart', { x: x + 9, y: y + 9 });
  await finger('touchCancel');
  expect(await keysIn(page)).toEqual(['+hardDrop', '-hardDrop', '+ping', '-ping', '+right', '-right']);
});

test('with gestures a drag moves, a tap turns and a flick drops', async (context) => {
  const page = await openDots(context, { ...PHONE, settings: { ...TAPS_ONLY, touch: 'gestures' } });
  await page.getByText('Drag to move.').waitFor();
  const finger = await fingerOn(page);
  let ms = 0;
  for (const [step, points] of [
    [
      200,
      [
        [250, 300],
        [220, 302],
        [195, 303],
      ],
    ],
    [50, [[300, 300]]],
    [
      20,
      [
        [200, 250],
        [203, 295],
        [205, 380],
      ],
    ],
  ]) {
    for (const [i, [x, y]] of points.entries()) {
      ms += step;
      await finger(i === 0 ? 'touchStart' : 'touchMove', { x, y }, ms);
    }
    await finger('touchEnd', undefined, ms + 5);
  }
  await statBecomes(page, 'Pieces', '1');
  const presses = (await keysIn(page)).filter((key) => key[0] === '+' && key !== '+softDrop');
  expect(presses).toEqual(['+left', '+left', '+rotateCw', '+hardDrop']);
});
