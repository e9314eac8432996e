import { expect, test } from 'vitest';
import { openPage, siteWith } from '../support/browser.ts';

const sites = [siteWith(), siteWith()];

test('a browser keeps its player on each of two sites that differ only by port', async (context) => {
  const page = await openPage(context);
  const nameOn = async (site: number, name?: string) => {
    await page.goto(await sites[site]());
    const request = name ? { method: 'POST', body: JSON.stringify({ name }) } : {};
    return page.evaluate(async (init) => (await (await fetch('api/me', init)).json()).player?.name, request);
  };
  await nameOn(0, 'Ada');
  await nameOn(1, 'Bo');
  expect([await nameOn(0), await nameOn(1)]).toEqual(['Ada', 'Bo']);
});
