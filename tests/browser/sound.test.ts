import { expect, test } from 'vitest';
import { openPage, phaseIs, saveReplay, siteWith, startGame } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { wav } from '../support/media.ts';
import { addEars, hears, listen } from './ears.ts';
import { DOTS, eventually, press, statBecomes, TAPS_ONLY } from './support.ts';

const KEYS = {
  KeyQ: 'game.play(beep, { volume: 0.5, pitch: 2 })',
  KeyW: 'game.music({ voices: [[[800, 6000]]] })',
  KeyE: 'game.music(long)',
  KeyT: 'game.music(null)',
  KeyY: 'game.tone(1200, 120)',
  KeyU: 'for (let n = 0; n < 20; n++) { game.play(beep, { pitch: 1 + n / 1000 }); game.tone(500, 200); }',
  KeyI: 'game.play(broken); game.music(broken)',
  KeyO: 'game.play(long)',
  KeyD: "game.end('lost')",
  KeyF: 'game.music({ voices: [[[800, 60], [1400, 6000]]] })',
  KeyG: 'game.music({ voices: [[[800, 40], [0, 40]], [[0, 10]], []] })',
};
const codes = Object.keys(KEYS);
/** Its header is in order, and names a coding that does not exist. */
const broken = wav(0.3).fill(0x77, 20, 22);
const site = siteWith({
  ...DOTS,
  'band/beep.wav': wav(12, 500),
  'band/long.wav': wav(60, 600),
  'band/broken.wav': broken,
  'band/index.ts': pluginText(
    'band',
    `actions: { ${codes.map((code) => `${code.toLowerCase()}: { label: '${code}', key: '${code}' }`)} },
    input({ action, down }, game) {
      ${Object.entries(KEYS)
        .map(([code, text]) => `if (down && action === '${code.toLowerCase()}') { ${text}; }`)
        .join('\n')}
    },`,
    "import beep from './beep.wav'; import long from './long.wav'; import broken from './broken.wav';",
  ),
  'hum/move.wav': wav(0.77, 900),
  'hum/broken.wav': broken,
  'hum/index.ts': pluginText(
    'hum',
    'skin: { sounds: { move, hardDrop }, music: { voices: [[[300, 6000]]] } }',
    "import move from './move.wav'; import hardDrop from './broken.wav';",
  ),
});

async function play(context, settings = {}, variant = 'dots+band') {
  const page = await openPage(context, { settings: { ...TAPS_ONLY, volume: 50, musicVolume: 50, ...settings } });
  await addEars(page);
  await startGame(page, await site(), variant);
  return page;
}

const read = (page, name: string) => page.evaluate((name) => window[name], name);
const decodes = (page, count: number) => eventually(() => read(page, 'decoded')).toBeGreaterThanOrEqual(count);

test('a sound is fetched ahead, and played at its pitch and volume', async (context) => {
  const page = await play(context);
  await decodes(page, 2);
  await press(page, 'KeyQ');
  await hears(page, 1000);
  // The file's own level, by the mod's half, by the player's half squared.
  await eventually(async () => (await listen(page)).peak).toBeCloseTo((60 / 128) * 0.5 * 0.25, 2);
});

test('a long sound streams until a pause, and nothing that a mod plays is louder than the volume allows', async (context) => {
  const page = await play(context);
  await decodes(page, 2);
  await press(page, 'KeyO');
  await hears(page, 600);
  expect(await read(page, 'started')).toEqual([]);
  await press(page, 'Escape');
  await hears(page, 0);
  await press(page, 'Escape KeyU KeyU KeyU KeyU');
  await hears(page, 500);
  for (let n = 0; n < 10; n++) expect((await listen(page)).peak).toBeLessThan(0.25 * 0.7);
  await page.getByRole('link', { name: 'Games' }).first().click();
  await hears(page, 0);
});

test.for([
  ['notes', 'KeyW', 800],
  ['a file', 'KeyE', 600],
])('music from %s stops for a pause, a hidden tab, null, the end and another page', async ([, key, hertz], context) => {
  const page = await play(context, { volume: 0 });
  const hide = (hidden: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  const after = async (keys: string, expected: number) => {
    await press(page, keys);
    await hears(page, expected);
  };
  await after(key, hertz);
  await after('Escape', 0);
  await after('Escape', hertz);
  await hide(true);
  await hears(page, 0);
  await hide(false);
  await after('Escape', hertz);
  await after('KeyT', 0);
  await after(key, hertz);
  await after('KeyD', 0);
  await page.reload();
  await page.getByRole('button', { name: 'Play again' }).click();
  await phaseIs(page, 'running');
  await after(key, hertz);
  await page.getByRole('link', { name: 'Games' }).first().click();
  await hears(page, 0);
});

test('music loops, and goes on when the same track is set again', async (context) => {
  const page = await play(context);
  await press(page, 'KeyG');
  for (const hertz of [800, 0, 800]) await hears(page, hertz);
  await eventually(async () => {
    await press(page, 'KeyF');
    return (await listen(page)).hertz;
  }).toBe(1400);
});

test('music follows a seek in a replay', async (context) => {
  const page = await play(context);
  await press(page, 'KeyW');
  await hears(page, 800);
  await page.waitForTimeout(3000);
  await press(page, 'KeyE Escape');
  await phaseIs(page, 'paused');
  const file = await saveReplay(page);
  await page.goto(`${await site()}/?replay`);
  await page.locator('input[type=file]').setInputFiles(file);
  const slider = page.locator('.viewer input[type=range]');
  const frames = Number(await slider.getAttribute('max'));
  await slider.fill(String(frames));
  await page.locator(`.viewer[data-frame="${frames}"]`).waitFor();
  await hears(page, 0);
  await slider.fill(String(frames - 150));
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await hears(page, 800);
});

test("a game's music comes before the skin's, and an interrupted speaker is woken", async (context) => {
  const page = await play(context, { skin: 'hum' });
  await press(page, 'KeyT');
  await hears(page, 300);
  await press(page, 'KeyW');
  await hears(page, 800);
  await page.evaluate(async () => {
    const { context } = window.ear;
    await context.suspend();
    Object.defineProperty(context, 'state', { value: 'interrupted', configurable: true });
  });
  await press(page, 'KeyT');
  await hears(page, 300);
});

test("with mods' sounds off, the player's skin and the engine are still heard", async (context) => {
  const page = await play(context, { skin: 'hum', modSounds: false });
  await decodes(page, 1);
  await press(page, 'KeyT');
  await hears(page, 300);
  const oscillators = await read(page, 'oscillators');
  await press(page, 'KeyW KeyQ KeyY ArrowLeft');
  await eventually(() => read(page, 'started')).toEqual([0.77]);
  expect(await read(page, 'oscillators')).toBe(oscillators);
  await hears(page, 300);
  await press(page, 'Space');
  await eventually(() => read(page, 'oscillators')).toBeGreaterThan(oscillators);
});

test("a skin that the variant names counts as a mod's", async (context) => {
  const page = await play(context, {}, 'dots+hum');
  await press(page, 'KeyB');
  await hears(page, 300);
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'Look and sound' }).click();
  await page.getByLabel('Sounds and music').uncheck();
  await page.getByRole('button', { name: 'Done' }).click();
  await page.getByRole('button', { name: 'Resume' }).first().click();
  await page.waitForTimeout(500);
  expect((await listen(page)).hertz).toBe(0);
});

test.for(['broken', 'refused', 'hanging'])('a game with %s files plays, with its own sounds', async (how, context) => {
  const page = await openPage(context, { settings: { ...TAPS_ONLY, volume: 50, skin: 'hum' } });
  await addEars(page);
  if (how !== 'broken') await page.route('**/api/assets/*', (route) => how === 'refused' && route.abort());
  await startGame(page, await site(), 'dots+band');
  await press(page, 'KeyI KeyQ KeyO ArrowLeft');
  await statBecomes(page, 'Column', '3');
  const oscillators = await read(page, 'oscillators');
  await press(page, 'Space');
  await eventually(() => read(page, 'oscillators')).toBeGreaterThan(oscillators);
  await press(page, 'KeyW');
  await hears(page, 800);
});

test("the engine's sound stands in for a long one that turns out not to decode", async (context) => {
  const page = await play(context, { skin: 'hum', musicVolume: 0 }, 'dots');
  await decodes(page, 1);
  await page.waitForLoadState('networkidle');
  await page.evaluate(() => {
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
      window.streams = (window.streams ?? 0) + 1;
      return play.call(this).finally(() => (window.hasTried = true));
    };
  });
  await press(page, 'Space');
  await eventually(() => read(page, 'hasTried')).toBe(true);
  await press(page, 'Space');
  await statBecomes(page, 'Pieces', '2');
  await page.waitForTimeout(300);
  expect(await read(page, 'streams')).toBe(1);
});
