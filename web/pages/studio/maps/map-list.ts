// The maps in this browser, and which of them is open. Each has a key of its own, as a draft does.
import * as check from '../../../../core/check.ts';
import { Observable } from '../../../ui/hooks.ts';
import type { StudioStorage } from '../storage.ts';
import { checkMap, type GameMap, isSame, type Puzzle } from './map.ts';

const PREFIX = 'minosmith.map.';
const MOST_UNDONE = 200;

export interface StoredMap extends GameMap {
  /** A few letters and digits, which also end its plugin's id. */
  key: string;
  usedAt: number;
}

type Step = Pick<GameMap, 'puzzle' | 'solved'>;

export class MapList extends Observable<{ current?: StoredMap }> {
  private readonly maps = new Map<string, StoredMap>();
  private steps: Record<'undo' | 'redo', Step[]> = { undo: [], redo: [] };

  constructor(private readonly storage: StudioStorage) {
    super({});
    this.refreshAll();
  }

  refreshAll(): void {
    for (const key of this.storage.keys(PREFIX)) this.refresh(key);
  }

  /** Follows what other pages store, until the function that it returns is called. */
  watch(): () => void {
    return this.storage.watch(PREFIX, (key) => this.refresh(key));
  }

  /** Most recently used first. */
  get all(): StoredMap[] {
    return [...this.maps.values()].sort((a, b) => b.usedAt - a.usedAt);
  }

  /** Takes up what is stored under `stored`, which another tab may have changed. */
  private refresh(stored: string): void {
    const key = stored.slice(PREFIX.length);
    const map = this.storage.read(stored, 'A saved map', (given) => ({
      ...checkMap(given),
      key,
      usedAt: check.number(given.usedAt, 'usedAt', 0, Number.MAX_SAFE_INTEGER),
    }));
    const { current } = this.value;
    // One that is deleted there stays open here, and is stored again if it is changed.
    if (map) this.maps.set(key, map);
    else if (key !== current?.key) this.maps.delete(key);
    if (map && key === current?.key && !isSame(map.puzzle, current.puzzle)) this.steps = { undo: [], redo: [] };
    this.change({ current: current && this.maps.get(current.key) });
  }

  open(map: StoredMap): void {
    this.steps = { undo: [], redo: [] };
    this.save(map);
  }

  /** With a name that no other has, unless it is published under this one. */
  add(map: GameMap): void {
    const stem = map.name.replace(/ \d+$/, '');
    let { name } = map;
    for (let copy = 2; !map.id && this.all.some((each) => each.name === name); copy++) name = `${stem} ${copy}`;
    let key: string;
    do key = crypto.getRandomValues(new Uint32Array(1))[0].toString(36).slice(-4);
    while (this.maps.has(key));
    this.open({ ...map, name, key, usedAt: 0 });
  }

  remove(key: string): void {
    this.storage.remove(PREFIX + key);
    this.maps.delete(key);
  }

  /** For what does not change how it plays. */
  set(key: string, fields: Partial<Omit<GameMap, 'puzzle'>>): void {
    const map = this.maps.get(key);
    if (map) this.save({ ...map, ...fields }, this.value.current?.key);
  }

  /** With `continued`, one undo takes back this and the edit before it. */
  edit(change: (puzzle: Puzzle) => Partial<Puzzle>, continued = false): void {
    const { current } = this.value;
    const puzzle = current && { ...current.puzzle, ...change(current.puzzle) };
    if (!puzzle || isSame(puzzle, current.puzzle)) return;
    const { undo } = this.steps;
    this.steps = { undo: continued && undo.length > 0 ? undo : [...undo.slice(-MOST_UNDONE), current], redo: [] };
    this.save({ ...current, puzzle, solved: false });
  }

  can(way: 'undo' | 'redo'): boolean {
    return this.steps[way].length > 0;
  }

  go(way: 'undo' | 'redo'): void {
    const [step, { current }] = [this.steps[way].pop(), this.value];
    if (!step || !current) return;
    this.steps[way === 'undo' ? 'redo' : 'undo'].push(current);
    this.save({ ...current, puzzle: step.puzzle, solved: step.solved });
  }

  private save(changed: StoredMap, open = changed.key): void {
    const map = { ...changed, usedAt: Date.now() };
    const { key, ...stored } = map;
    this.storage.write(PREFIX + key, stored);
    this.maps.set(key, map);
    this.change({ current: this.maps.get(open) });
  }
}
