import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { hashText } from '../../core/stack/source.ts';
import { hostListing } from '../../host/http/library.ts';
import { sandbox } from '../../host/package.ts';
import { assetsOf } from '../../host/plugins/assets.ts';
import { shippedCatalogue } from '../../host/plugins/catalogue.ts';
import { Listings } from '../../web/game/listings.ts';
import { build } from '../../web/game/worker/compiler.ts';
import { onBase } from '../../web/pages/studio/base.ts';
import { checkSet, pluginOf, SET_KEY, variantOf } from '../../web/pages/studio/designer/designs.ts';
import { Drafts } from '../../web/pages/studio/drafts.ts';
import { fileOf, sourceOf } from '../../web/pages/studio/files.ts';
import { readFragment, writeFragment } from '../../web/pages/studio/link.ts';
import { fromText } from '../../web/pages/studio/starts.ts';
import { StudioStorage } from '../../web/pages/studio/storage.ts';
import { folderWith, pluginText } from '../support/files.ts';
import { play } from '../support/game.ts';

const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8').trim();
const { plugins } = shippedCatalogue();

function browser(items: Record<string, string> = JSON.parse(fixture('studio-1.json'))) {
  const notices: string[] = [];
  const storage = {
    get length() {
      return Object.keys(items).length;
    },
    key: (i) => Object.keys(items)[i],
    getItem: (key) => items[key] ?? null,
    setItem: (key, text) => Object.assign(items, { [key]: text }),
    removeItem: (key) => delete items[key],
  };
  return {
    items,
    notices,
    storage,
    shelf: new StudioStorage(
      () => storage as never,
      (notice) => notices.push(notice),
    ),
  };
}

test('drafts, designs and links of version 1 still open', async () => {
  const { shelf, notices } = browser();
  const [{ source, base, name }] = new Drafts(shelf).all;
  expect([name, base, source.entry]).toEqual(['slow', 'nes', 'slow.ts']);
  expect(await readFragment(fixture('studio-link-1.txt'))).toEqual({ source, base });
  expect(shelf.read(SET_KEY, 'It', checkSet).pieces).toMatchObject([{ name: 'Hook', pivot: [1.5, 2.5] }]);
  expect(notices).toEqual([]);
});

test('what is opened never replaces a draft, even from another tab, and is not kept twice', () => {
  const { shelf } = browser();
  const [one, other] = [new Drafts(shelf), new Drafts(shelf)];
  one.add(fromText('slow', 'first'));
  one.add(fromText('slow', 'first'));
  other.add(fromText('slow', 'second'));
  const texts = new Drafts(shelf).all.map(({ source }) => source.files['slow.ts'].slice(0, 6));
  expect(texts.sort()).toEqual(['export', 'first', 'second']);
});

test.each(['{"version":1,"sou', '{"version":2}', 'null', '{"version":1,"source":{"entry":"a","files":{}}}'])(
  'the stored draft %s is set aside with a notice, and the others open',
  (text) => {
    const { shelf, items, notices } = browser();
    items['minosmith.draft.bad'] = text;
    expect(new Drafts(shelf).all).toHaveLength(1);
    expect(new Drafts(shelf).all).toHaveLength(1);
    expect(notices).toEqual([expect.stringContaining('A saved draft could not be read')]);
    expect(Object.values(items)).toContain(text);
  },
);

test('with storage full, a draft lasts as long as the page, and the page says so', () => {
  const { shelf, storage, notices } = browser({});
  storage.setItem = () => {
    throw new Error('quota');
  };
  const drafts = new Drafts(shelf);
  drafts.add(fromText('a', 'text'));
  expect(drafts.all).toHaveLength(1);
  expect(notices.join()).toContain('Download your work');
});

test('a link carries several files in any script, and damage or size is refused in words', async () => {
  const { source } = plugins.get('srs');
  const shared = { source: { ...source, files: { ...source.files, 'é.ts': '// 한글 🧱' } }, base: null };
  const fragment = await writeFragment(shared);
  expect(await readFragment(fragment)).toEqual(shared);
  for (const damaged of [
    fragment.slice(0, -9),
    `${fragment.slice(0, 500)}AAAA${fragment.slice(504)}`,
    '#draft=%',
    '#draft=',
  ])
    await expect(readFragment(damaged)).rejects.toThrow('damaged or was cut short');
  const vast = deflateSync(Buffer.alloc(9e6)).toString('base64url');
  await expect(readFragment(`#draft=${vast}`)).rejects.toThrow('limit of 1 MB');
  const noise = Array.from({ length: 600 }, (_, i) => hashText(String(i))).join('');
  await expect(writeFragment(fromText('big', noise))).rejects.toThrow('too large for a link');
});

test('every shipped plugin can be downloaded, opened again and built, and is then the same plugin', async () => {
  for (const { source, hash } of plugins.values()) {
    const { name, content } = fileOf(source, assetsOf([{ source }]));
    const built = build(sandbox(), await sourceOf([new File([content], name)]));
    expect(built, name).toMatchObject({ plugin: { hash } });
  }
});

test('a file opens as Notepad saved it, and one that is no plugin is refused', async () => {
  const bytes = Buffer.from('\ufeff// é\r\nexport default {};', 'utf16le');
  expect((await sourceOf([new File([bytes], 'A.TS')])).files).toEqual({ 'A.TS': '// é\nexport default {};' });
  await expect(sourceOf([new File(['x'], 'photo.png')])).rejects.toThrow('A plugin is a .js or .ts file');
  await expect(sourceOf([new File(['x'], 'a.zip')])).rejects.toThrow('a.zip is not a zip file');
});

test.each([
  ['', null, 'guideline+a'],
  ['', 'nes', 'nes+a'],
  ['', 'gone', 'guideline+a'],
  [`playable: true, base: 'master'`, null, 'master+a'],
  [`use: ['sprint']`, 'nes', 'nes+a'],
  [`use: ['nes']`, 'master', 'a'],
  ['playable: true', 'nes', 'a'],
])('a draft with { %s } and the choice %s is played as %s', async (fields, base, variant) => {
  const { source } = fromText('a', pluginText('a', fields));
  const { plugin } = build(sandbox(), source) as { plugin: never };
  const listings = new Listings().add([...plugins.values()].map(hostListing));
  expect(await onBase(plugin, listings, base, 'guideline')).toMatchObject({ variant });
});

test('an exported set plays as it did in the workshop, whatever its pieces are called', async () => {
  const [hook] = browser().shelf.read(SET_KEY, 'It', checkSet).pieces;
  const names = ['T', 'Twin', 'Twin', '', `it's "a" \\`];
  const pieces = [
    ...names.map((name, i) => ({ ...hook, name, rotatable: i !== 1 })),
    { ...hook, shape: Array(5).fill('.....') },
  ];
  const set = { name: 'SRS', pieces };
  const { id, text } = pluginOf(set, [...plugins.keys()]);
  expect(id).toBe('my-srs');
  const pictures = [];
  for (const variant of [variantOf(set), folderWith({ 'index.ts': text })]) {
    const game = await play(variant);
    game.arrange({
      queue: ['My T', 'Twin', 'Twin 2', 'Piece', names[4]],
      piece: {
        id: 'Piece',
        cells: [
          [4, 15],
          [4, 14],
          [5, 14],
          [6, 14],
        ],
      },
    });
    for (let i = 0; i < 6; i++) for (const action of ['rotateCw', 'hardDrop']) game.tap(action);
    pictures.push(game.picture());
  }
  expect(pictures[0].join('').replaceAll('.', '')).toHaveLength(24);
  expect(pictures[1]).toEqual(pictures[0]);
});
