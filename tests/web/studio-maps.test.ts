import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseVariant } from '../../core/stack/variant.ts';
import { MapList } from '../../web/pages/studio/maps/map-list.ts';
import { readSource } from '../../web/pages/studio/maps/read-source.ts';
import { writeSource } from '../../web/pages/studio/maps/write-source.ts';
import { remixed } from '../../web/pages/studio/remix.ts';
import { fromText } from '../../web/pages/studio/starts.ts';
import { StudioStorage } from '../../web/pages/studio/storage.ts';
import { folderWith } from '../support/files.ts';
import { play } from '../support/game.ts';

function storedMaps() {
  const items = JSON.parse(readFileSync(new URL('../fixtures/studio-map-1.json', import.meta.url), 'utf8'));
  const local = {
    length: 1,
    key: (i) => Object.keys(items)[i],
    getItem: (key) => JSON.stringify(items[key]),
    setItem: (key, text) => Object.assign(items, { [key]: JSON.parse(text) }),
  };
  const maps = new MapList(new StudioStorage(() => local, expect.unreachable));
  maps.open(maps.all[0]);
  return { maps, map: maps.value.current, stored: () => items['minosmith.map.k3f9'] };
}

const codeOf = (map) => writeSource(map, parseVariant(map.puzzle.game), 10);
const read = (text) => readSource(fromText('map', text).source);

test('a map stored in version 1 opens, and its plugin plays', async () => {
  const game = await play(join(folderWith({ 'gap.ts': codeOf(storedMaps().map) }), 'gap.ts'));
  expect([game.picture(), game.piece.id, game.held]).toEqual([['###....###'], 'I', 'T']);
  game.tap('hardDrop');
  expect(game.result).toMatchObject({ outcome: 'won' });
});

test('an edit undoes the solving, and a new name does not', () => {
  const { maps, stored } = storedMaps();
  maps.set('k3f9', { name: 'Other' });
  expect(stored()).toMatchObject({ name: 'Other', solved: true });
  maps.edit(() => ({ held: null }));
  expect(stored()).toMatchObject({ solved: false, puzzle: { held: null } });
  maps.go('undo');
  expect(stored()).toMatchObject({ name: 'Other', solved: true, puzzle: { held: { id: 'T' } } });
});

test('the code reads back as the map that it was written from, whatever its words', () => {
  const { key, usedAt, ...map } = storedMaps().map;
  const queue = [{ id: "it's", paint: [null, { color: '#00ff00', tag: '\\' }] }];
  const puzzle = { ...map.puzzle, game: 'nes+board:width=10', queue, endless: true, goal: 'lines', count: 3 };
  const odd = { ...map, id: 'odd', name: "'); evil('\\", description: '"\n`*/', puzzle, solved: false };
  expect(read(codeOf(odd))).toEqual(odd);
});

test('a map keeps the versions that its game names', () => {
  const { map } = storedMaps();
  const game = 'mine@0123abcd+wind@89abcdef:force=2';
  const code = codeOf({ ...map, puzzle: { ...map.puzzle, game } });
  expect(code).toContain("base: 'mine',");
  expect(read(code).puzzle.game).toBe(game);
});

test('a remix of a map opens in the editor, and keeps its credit', () => {
  const { maps, map, stored } = storedMaps();
  const remixOf = { id: 'gap', hash: '0123456789ab', author: "O'Neil" };
  const remix = readSource(remixed(fromText('gap', codeOf(map)).source, { id: 'gap-remix', name: 'Gap 2', remixOf }));
  maps.set(map.key, remix);
  maps.refreshAll();
  expect(stored()).toMatchObject({ id: 'gap-remix', remixOf });
  expect(read(codeOf(maps.value.current)).remixOf).toEqual(remixOf);
});

test.for([
  ["['frames', 'low']", "['score', 'high']", 'a ranking of its own'],
  ['provides: {', 'provides: { wind: () => 2,', 'more than the map'],
  ['  playable', '  tick() {},\n  playable', 'line 9 has code'],
  ['  playable', '  rules: { hold: false },\n  playable', '"rules" is no part of a map'],
  ['export default', 'let count = 0;\nexport default', 'it has code besides the map'],
  ["goal: 'painted'", "goal: 'fun'", 'goal'],
])('code that the editor would lose is refused: %#', ([before, after, reason]) => {
  expect(() => read(codeOf(storedMaps().map).replace(before, after))).toThrow(reason);
});
