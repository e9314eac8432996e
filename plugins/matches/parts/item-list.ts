// What each item does to the board that it lands on.
import type { Game, Rules } from 'minosmith/plugin';
import type { Garbage } from '../../libraries/garbage.ts';

export interface Item {
  /** Whom it lands on. */
  on: 'you' | 'rival';
  /** In a few words, for the player who holds it. */
  does: string;
  /** It is earned only while this holds. */
  isUseful?(game: Game): boolean;
  land(game: Game): void;
}

const SPELL_FRAMES = 10 * 60;
const SWEPT_LINES = 4;
const RUBBLE_LINES = 2;

const spells = new Map<keyof Rules, () => void>();
/** Rows move only between pieces, so that none is pushed into the one in play. */
const chores: (() => void)[] = [];
let hasMirror = false;

const garbageOf = (game: Game): Garbage => game.service('garbage') as Garbage;

/** Sets a rule for a while, in place of any earlier spell on it. */
function cast<Rule extends keyof Rules>(game: Game, rule: Rule, value: Rules[Rule]): void {
  spells.get(rule)?.();
  game.setRules({ [rule]: value });
  const cancel = game.after(SPELL_FRAMES, () => game.setRules({ [rule]: undefined }));
  spells.set(rule, cancel);
}

function sweep(game: Game): void {
  const { tag } = garbageOf(game).cell;
  const { board } = game;
  const columns = Array.from({ length: board.width }, (_, x) => x);
  let rows = SWEPT_LINES * game.rules.cellSize;
  for (let y = board.height - 1; y >= 0 && rows > 0; y--) {
    if (!columns.some((x) => board.get(x, y)?.tag === tag)) continue;
    board.removeRow(y);
    rows--;
  }
}

function raiseMirror(game: Game, isUp: boolean): void {
  hasMirror = isUp;
  game.show('Mirror', isUp ? 'Up' : null);
}

export const ITEMS: Record<string, Item> = {
  Broom: {
    on: 'you',
    does: 'sweeps out garbage',
    isUseful: (game) => garbageOf(game).count() > 0,
    land: (game) => chores.push(() => sweep(game)),
  },
  Feather: { on: 'you', does: 'slows your pieces', land: (game) => cast(game, 'gravityFactor', 0.25) },
  Mirror: {
    on: 'you',
    does: 'sends an item back',
    isUseful: (game) => game.seats > 1 && !hasMirror,
    land: (game) => raiseMirror(game, true),
  },
  Anvil: { on: 'rival', does: 'speeds a rival up', land: (game) => cast(game, 'gravityFactor', 10) },
  Fog: {
    on: 'rival',
    does: "hides a rival's queue",
    isUseful: ({ rules }) => rules.previews > 0,
    land: (game) => cast(game, 'previews', 0),
  },
  Rubble: {
    on: 'rival',
    does: "raises a rival's stack",
    land: (game) =>
      chores.push(() => {
        const raiseLine = garbageOf(game).riser(game.random);
        for (let line = 0; line < RUBBLE_LINES; line++) raiseLine();
      }),
  },
};

/** True if a mirror was up. It is then spent. */
export function breakMirror(game: Game): boolean {
  const wasUp = hasMirror;
  raiseMirror(game, false);
  return wasUp;
}

/** Call it at every `settled`. */
export function doChores(): void {
  for (const chore of chores.splice(0)) chore();
}
