// Games that outlast Back and a reload: results and practice. Each is a seed and a log, in the storage of the tab.
import type { Ticket } from '../../core/api/scores.ts';
import { fromBase64, toBase64 } from '../../core/base64.ts';
import type { Handling } from '../../core/engine/handling.ts';
import type { Saved } from '../../core/engine/state.ts';
import type { Past } from '../game/worker/game.ts';
import { has, StoredItems, storageRoot } from './scores/stored.ts';

const MOST_KEPT = 12;

/** One moment of a game. */
export interface KeptMoment {
  seed: number;
  handling: Handling;
  log: string;
  frame: number;
}

export interface KeptGame {
  name: string;
  at: number;
  now: KeptMoment;
  saved?: Saved;
  /** Of a result: its ticket, or why it is unranked. */
  entry?: Ticket | string;
  /** Of practice: the fumen page that it restarts from. */
  start?: KeptMoment;
  /** Of practice: what Redo brings back, the next one last. */
  undone?: KeptMoment[];
}

const shelf = new StoredItems<KeptGame>(
  `minosmith.game${storageRoot()}:`,
  (value) =>
    has(value, { name: 'string', at: 'number' }) &&
    has(value.now, { seed: 'number', handling: 'object', log: 'string', frame: 'number' }),
  () => sessionStorage,
);
let lastName: string | undefined;

export function momentOf(seed: number, handling: Handling, { log, frame }: Past): KeptMoment {
  return { seed, handling, log: toBase64(log), frame };
}

export function setupOf({ seed, handling, log, frame }: KeptMoment): { seed: number; handling: Handling; from: Past } {
  return { seed, handling, from: { log: fromBase64(log), frame } };
}

/** It takes the place of the game of that name. The games that have been left longest make room. */
export function keepGame(game: Omit<KeptGame, 'at'>): void {
  if (game.name !== lastName) {
    const others = shelf.all().filter(({ name }) => name !== game.name);
    for (const { name } of others.sort((a, b) => a.at - b.at).slice(0, 1 - MOST_KEPT)) shelf.remove(name);
  }
  lastName = game.name;
  shelf.put(game.name, { ...game, at: Date.now() });
}

export function keptGame(name: string): KeptGame | undefined {
  return shelf.all().find((game) => game.name === name);
}
