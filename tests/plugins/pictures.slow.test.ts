// host/plugins/pictures.jsonl is this test's snapshot. To rewrite it: npm run catalogue
// The bot thinks for so much fuel, so a change to the sandbox or to what a plugin costs may change its games too.
import { expect, test } from 'vitest';
import { finish } from '../../core/steps.ts';
import { resolveLocal, shippedCatalogue } from '../../host/plugins/catalogue.ts';
import { DEFAULT_MIXES } from '../../host/plugins/defaults.ts';
import { PICTURES_FILE } from '../../host/plugins/showcase.ts';
import { takePicture } from '../../host/workers/take-picture.ts';

test('the lobby’s picture of each shipped game and mix is what the bot’s play gives today', async () => {
  const games = [...shippedCatalogue().plugins.values()].flatMap(({ manifest }) =>
    manifest.playable ? manifest.id : [],
  );
  const taken = [...games, ...DEFAULT_MIXES].map((variant) => [
    variant,
    finish(takePicture(resolveLocal(variant), { fuel: 0 })),
  ]);
  expect(taken.filter(([, picture]) => !picture?.board)).toEqual([]);
  const lines = taken.map((line) => `${JSON.stringify(line)}\n`).join('');
  await expect(lines, 'To take the pictures again: npm run catalogue').toMatchFileSnapshot(PICTURES_FILE);
});
