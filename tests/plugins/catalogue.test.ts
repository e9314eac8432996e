// docs/catalogue.md is this test's snapshot. To rewrite it: npx vitest run tests/plugins/catalogue.test.ts --update
import { expect, test } from 'vitest';
import { shippedCatalogue } from '../../host/plugins/catalogue.ts';
import { cataloguePage } from '../support/catalogue-page.ts';

const manifests = [...shippedCatalogue().plugins.values()].map(({ manifest }) => manifest);

test('the catalogue page is up to date', async () => {
  await expect(cataloguePage(manifests)).toMatchFileSnapshot('../../docs/catalogue.md');
});

test.each(manifests)('$id has a name, a description, a heading and labelled options', (manifest) => {
  expect(manifest.name).not.toBe(manifest.id);
  expect(manifest.description).toMatch(/\.$/);
  expect(manifest.playable || manifest.role || manifest.category || manifest.skin).toBeTruthy();
  expect(Object.values(manifest.options).filter(({ label }) => !label)).toEqual([]);
});
