// Takes README's picture: SCREENSHOTS=docs npx vitest run tests/browser/readme-picture.test.ts
import { expect, test } from 'vitest';
import { openPage, siteWith } from '../support/browser.ts';

const GAMES = ['guideline', 'capsules', 'pillars', 'sand', 'well'];
const CARDS = `.games .card:is(${GAMES.map((id) => `[data-plugin=${id}]`)})`;
/** The lobby's own cards, in one row and at twice their size. */
const ROW = `
  body { background: var(--page) }
  .picker { display: block }
  .summary, .games .card, .games .card .muted, .picture-field { display: none }
  .games .cards { display: flex; padding: 12px }
  ${CARDS} { display: flex; flex: 1; font-size: 18px; text-align: center }
  .games .card[data-plugin=well] { flex: 1.4 }
  .games .card .picture { height: 346px }`;

const site = siteWith();

test('README’s picture shows games that look nothing alike', async (context) => {
  const viewport = { width: 1280, height: 900 };
  const page = await openPage(context, { viewport, colorScheme: 'dark', reducedMotion: 'reduce', bypassCSP: true });
  await page.goto(`${await site()}/?screen=lobby&v=sprint`);
  await page.addStyleTag({ content: ROW });
  await page.locator('.picker[data-checked=true]').waitFor();
  const boards = () =>
    page
      .locator(`${CARDS} .picture > canvas`)
      .evaluateAll((all: HTMLCanvasElement[]) => all.map((canvas) => canvas.toDataURL()));
  await expect.poll(async () => new Set(await boards()).size).toBe(GAMES.length);
  const { SCREENSHOTS } = process.env;
  if (SCREENSHOTS)
    await page
      .locator('.games .cards')
      .first()
      .screenshot({ path: `${SCREENSHOTS}/screenshot.png` });
});
