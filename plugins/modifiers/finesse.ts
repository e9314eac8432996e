import { definePlugin, type Game, type Piece, type Point } from 'minosmith/plugin';

type Key = Parameters<Game['tryMove']>[1];

const KEYS: Record<Key, string> = {
  left: 'left',
  right: 'right',
  rotateCw: 'turn right',
  rotateCcw: 'turn left',
  rotate180: 'half turn',
};
/** At this many rows a frame a piece is on the stack before it can be steered, and the stack decides the way. */
const TOO_FAST = 1;

/** Where this piece was before it first moved. */
let start: Piece | null = null;
let presses = 0;
/** The kinds of move that a press has been counted for. */
const paidFor = new Set<string>();
let [judged, streak] = [0, 0];
let isTakenBack = false;

/** The same for any two places from which a piece drops into the same cells, with the same paint in each. */
function footprint(game: Game, piece: Piece): string {
  const cells = game.cellsOf(piece);
  const bottom = Math.min(...cells.map(([, y]) => y));
  return cells
    .map(([x, y], n) => `${x},${y - bottom}${piece.paint ? JSON.stringify(piece.paint[n]) : ''}`)
    .sort()
    .join(' ');
}

const placeOf = ({ x, rotation }: Piece): string => `${x} ${rotation}`;

/** Returns a function that gives where a held key takes a piece. It works out each step only once. */
function slider(game: Game): (piece: Piece, key: Key) => Piece {
  const ends = new Map<string, Piece>();
  return function slide(piece, key) {
    const name = `${key} ${placeOf(piece)}`;
    if (!ends.has(name)) {
      // Noted first, so that a slide ends even where a plugin wraps pieces around.
      ends.set(name, piece);
      const next = game.tryMove(piece, key);
      if (next) ends.set(name, slide(next, key));
    }
    return ends.get(name) ?? piece;
  };
}

/** The fewest presses that bring `from` above `to`, if they beat the player's. Holding a key is one press. */
function shorterWay(game: Game, from: Piece, to: Piece, keys: Key[]): string[] | undefined {
  const [goal, slide] = [footprint(game, to), slider(game)];
  const ways = new Map([[placeOf(from), { piece: from, way: [] as string[] }]]);
  for (const { piece, way } of ways.values()) {
    if (way.length >= presses) return;
    if (footprint(game, piece) === goal) return way;
    const visit = (next: Piece | null, step: string): void => {
      if (next && !ways.has(placeOf(next))) ways.set(placeOf(next), { piece: next, way: [...way, step] });
    };
    for (const key of keys) {
      visit(game.tryMove(piece, key), KEYS[key]);
      if (key === 'left' || key === 'right') visit(slide(piece, key), `hold ${key}`);
    }
  }
}

/** Under an overhang, where only a tuck or a spin could have put it. */
function isCovered({ board }: Game, cells: readonly Point[]): boolean {
  return cells.some(([x, bottom]) => {
    for (let y = bottom + 1; y < board.height; y++) {
      if (board.blocked(x, y) && !cells.some((own) => own[0] === x && own[1] === y)) return true;
    }
    return false;
  });
}

function record({ stats }: Game, wasted: number): void {
  judged++;
  streak = wasted > 0 ? 0 : streak + 1;
  stats.wasted = (stats.wasted ?? 0) + wasted;
  stats.faults = (stats.faults ?? 0) + Math.sign(wasted);
  stats.finesse = Math.round(100 * (1 - stats.faults / judged));
  stats.bestStreak = Math.max(stats.bestStreak ?? 0, streak);
}

/** False if an earlier plugin's `lock` has already moved some of the piece's cells. */
function isWhole({ board }: Game, cells: readonly Point[]): boolean {
  const groups = new Set(cells.map(([x, y]) => board.get(x, y)?.group));
  return groups.size === 1 && !groups.has(undefined);
}

function takeBack(game: Game, { id, paint }: Piece, cells: readonly Point[]): void {
  for (const [x, y] of cells) game.board.set(x, y, null);
  game.queue = [{ id, paint }, ...game.queue];
  game.stats.pieces--;
  game.overlay(
    'target',
    cells.map(([x, y]) => ({ x, y, color: '#9aa5c455' })),
  );
}

export default definePlugin({
  id: 'finesse',
  name: 'Finesse trainer',
  description: 'Counts the presses that you waste on each piece, and shows the shortest way.',
  howTo: 'Place each piece with the fewest presses. Holding a key to the wall is one; tucks and spins are free.',
  playable: true,
  base: 'guideline',
  category: 'Challenge',
  options: {
    retry: { label: 'Try again after a wasted press', default: false },
    halfTurns: { label: 'Expect the half-turn key', default: true },
  },
  stats: {
    wasted: { label: 'Wasted presses' },
    faults: { label: 'Faults' },
    finesse: { label: 'Finesse', format: 'percent' },
    bestStreak: { label: 'Best streak' },
  },
  ranking: {
    by: [
      ['bestStreak', 'high'],
      ['wasted', 'low'],
    ],
  },
  ready(_event, game) {
    if (!game.rules.autoSpawn && game.pieces.length === 0) game.refuse('This game has no piece to steer.');
    if (game.options.retry && game.service('puzzle')) game.refuse('A puzzle cannot take a piece back.');
    Object.assign(game.stats, { wasted: 0, faults: 0, finesse: 100, bestStreak: 0 });
  },
  spawn() {
    [start, presses] = [null, 0];
    paidFor.clear();
  },
  input({ action, down, repeat, cancel }) {
    if (!down || repeat || cancel || !(action in KEYS)) return;
    presses++;
    paidFor.add(action.startsWith('rotate') ? 'rotate' : 'move');
  },
  moved({ kind, from }) {
    start ??= from;
    // A key that was already down when the piece came counts as one press, and only if it does something.
    if ((kind !== 'move' && kind !== 'rotate') || paidFor.has(kind)) return;
    presses++;
    paidFor.add(kind);
  },
  lock({ piece, cells, spin }, game) {
    game.overlay('target', null);
    isTakenBack = false;
    if (game.rules.gravity >= TOO_FAST) return;
    const keys = (Object.keys(KEYS) as Key[]).filter((key) => key !== 'rotate180' || game.options.halfTurns);
    const isFree = spin !== 'none' || isCovered(game, cells);
    const way = isFree ? undefined : shorterWay(game, start ?? piece, piece, keys);
    const wasted = way ? presses - way.length : 0;
    record(game, wasted);
    if (!way) return;
    game.show('Shortest way', [...way, 'drop'].join(', '));
    game.announce(wasted === 1 ? '1 wasted press' : `${wasted} wasted presses`);
    game.tone(180, 8);
    isTakenBack = game.options.retry && isWhole(game, cells);
    if (isTakenBack) takeBack(game, piece, cells);
  },
  score(event) {
    if (isTakenBack && event.piece) event.points = 0;
  },
});
