import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Search } from '../../core/api/browse.ts';
import { listingOf } from '../../core/stack/listing.ts';
import { ROOT } from '../../host/package.ts';
import { resolveLocal, shippedCatalogue } from '../../host/plugins/catalogue.ts';
import { minosmith } from '../support/cli.ts';

const plugins = [...shippedCatalogue().plugins.values()];
const skins = plugins.map(({ manifest }) => manifest).filter(({ skin }) => skin);
const ids = skins.map(({ id }) => id);

test('a skin is neither a game nor a rule', async () => {
  const found = (kind) => {
    const search = new Search({ kind });
    for (const plugin of plugins) search.consider({ manifest: listingOf(plugin), shipped: true, bytes: 0 });
    return search.found.map(({ manifest }) => manifest.id).filter((id) => kind === 'skin' || ids.includes(id));
  };
  expect([found('skin'), found('game'), found('rule')]).toEqual([['felt', 'forge', 'neon'], [], []]);
  expect((await minosmith(['list'])).stdout).toMatch(/^neon +skin /m);
});

describe.each(skins)('$id', ({ id, skin }) => {
  const folder = join(ROOT, 'plugins', 'skins', id);

  test('changes no hash and no ranking', () => {
    const [plain, skinned] = [resolveLocal('guideline+sprint'), resolveLocal(`guideline+${id}+sprint`)];
    expect(skinned).toMatchObject({ hash: plain.hash, ranking: plain.ranking, entries: plain.entries, skin });
  });

  test('has every part, in under 250 KB', () => {
    expect(Object.keys(skin)).toEqual(['cell', 'backdrop', 'grid', 'sounds', 'music']);
    expect(Object.keys(skin.sounds)).toHaveLength(11);
    const files = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
    expect(files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0)).toBeLessThan(250_000);
  });

  test('has a minute of music whose voices end together', () => {
    const lengths = skin.music.voices.map((voice) => voice.reduce((sum, [, frames]) => sum + frames, 0));
    expect(new Set(lengths).size).toBe(1);
    expect(lengths[0]).toBeGreaterThan(3600);
  });

  // A plugin imports nothing from outside its folder, so each has a copy.
  test('reads notes as the template does', () => {
    const template = join(ROOT, 'host', 'templates', 'skin', 'notes.ts');
    expect(readFileSync(join(folder, 'notes.ts'), 'utf8')).toBe(readFileSync(template, 'utf8'));
  });
});
