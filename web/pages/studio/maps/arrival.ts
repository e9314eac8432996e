// Which map the editor opens with.
import * as check from '../../../../core/check.ts';
import { messageOf } from '../../../../core/errors.ts';
import { decode } from '../../../../core/query.ts';
import { readQuery } from '../../../ui/address.ts';
import { POSITION_START } from '../../../ui/practice/make-map.tsx';
import type { Tell } from '../storage.ts';
import { checkSetting, type GameMap, newMap } from './map.ts';
import type { MapList } from './map-list.ts';
import { idOfMap } from './write-source.ts';

function fromFragment(): GameMap | undefined {
  if (!location.hash.startsWith(POSITION_START)) return undefined;
  try {
    const given = check.record(JSON.parse(decode(location.hash.slice(POSITION_START.length))), 'it');
    return newMap(check.text(given.game, 'game', Infinity), checkSetting(given));
  } catch {
    throw new Error('The position in this address is damaged, or was cut short.');
  }
}

/** The order of a map's cells says only how they were painted. */
function contentOf({ name, puzzle }: GameMap): string {
  const cells = puzzle.cells.map((each) => JSON.stringify(each)).sort();
  return JSON.stringify([
    name,
    puzzle.game,
    cells,
    puzzle.queue,
    puzzle.held,
    puzzle.endless,
    puzzle.goal,
    puzzle.count,
  ]);
}

/** The one given, a position from practice, the one in the address or the last used. What is brought replaces none. */
export function openFirst(maps: MapList, given: GameMap | undefined, usualGame: string, tell: Tell): void {
  let brought: GameMap | undefined;
  try {
    brought = given ?? fromFragment();
  } catch (error) {
    tell(messageOf(error));
  }
  const { all } = maps;
  const known = brought
    ? all.find((map) => idOfMap(map) === brought.id && contentOf(map) === contentOf(brought))
    : (all.find(({ key }) => key === readQuery(location.search).map) ?? all[0]);
  if (known) maps.open(known);
  else maps.add(brought ?? newMap(usualGame));
}
