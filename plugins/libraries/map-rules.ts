import { type Cell, type DealtPiece, definePlugin, type Game } from 'minosmith/plugin';

/** An id, or an id and a letter of `cells` for each cell of the piece. */
type Named = string | readonly [id: string, letters: string];

/** What a map provides as the service `map`. The studio's map editor writes one. */
export interface MapLayout {
  /** A picture of the bottom rows. */
  board: readonly string[];
  /** What its letters stand for. One that is not here is grey. */
  cells?: Record<string, Partial<Cell>>;
  queue: readonly Named[];
  held?: Named;
  /** The game deals on when the queue is used up. */
  endless?: boolean;
  goal: 'painted' | 'empty' | 'lines' | 'spins' | 'score';
  /** How many lines, spins or points. */
  count?: number;
}

const GREY = '#8a8f9c';
/** In the `data` of the map's own cells, which so stay known wherever they fall. */
const PAINTED = 'map';

let map: MapLayout | undefined;
let spins = 0;

function countCells({ board }: Game, isCounted: (cell: Cell) => boolean): number {
  let count = 0;
  for (let y = 0; y < board.height; y++)
    for (let x = 0; x < board.width; x++) if (board.blocked(x, y) && isCounted(board.get(x, y) as Cell)) count++;
  return count;
}

const GOALS: Record<MapLayout['goal'], [label: string, left: (game: Game, count: number) => number]> = {
  painted: ['Cells left', (game) => countCells(game, ({ data }) => data === PAINTED)],
  empty: ['Cells left', (game) => countCells(game, () => true)],
  lines: ['Clears left', ({ stats }, count) => count - stats.lines],
  spins: ['Spins left', (_game, count) => count - spins],
  score: ['Points left', ({ stats }, count) => count - stats.score],
};

function showLeft(game: Game, { goal, count = 1 }: MapLayout): number {
  const [label, leftOf] = GOALS[goal];
  const left = Math.max(0, leftOf(game, count));
  game.show(goal === 'lines' && game.rules.clearsRows ? 'Lines left' : label, left);
  return left;
}

function isDefined(game: Game, id: string): boolean {
  try {
    return game.definitionOf(id) !== undefined;
  } catch {
    return false;
  }
}

function layOut(game: Game, { board: picture, cells = {}, queue, held }: MapLayout): void {
  const { board } = game;
  const width = picture[0]?.length ?? board.width;
  if (picture.length > board.height || picture.some((row) => row.length !== board.width))
    game.refuse(`This map is ${width} by ${picture.length}, and the board is ${board.width} by ${game.rules.height}.`);
  for (let y = 0; y < board.height; y++) {
    for (let x = 0; x < board.width; x++) {
      const letter = picture[picture.length - 1 - y]?.[x] ?? '.';
      board.set(x, y, letter === '.' || letter === ' ' ? null : { color: GREY, ...cells[letter], data: PAINTED });
    }
  }
  const dealt = (named: Named): DealtPiece => {
    const [id, letters] = typeof named === 'string' ? [named] : named;
    if (!isDefined(game, id)) game.refuse(`This map needs the piece ${id}.`);
    return letters === undefined ? { id } : { id, paint: [...letters].map((letter) => cells[letter] ?? null) };
  };
  game.queue = queue.map(dealt);
  game.held = held === undefined ? null : dealt(held);
}

export default definePlugin({
  id: 'map-rules',
  name: 'Map library',
  description: 'Lays out the board and the queue of a map, and ends the game at its goal.',
  category: 'Libraries',
  ready(_event, game) {
    map = game.service<MapLayout>('map');
    if (!map) return;
    if (!Object.hasOwn(GOALS, map.goal)) game.refuse(`A map's goal is one of: ${Object.keys(GOALS).join(', ')}.`);
    layOut(game, map);
    showLeft(game, map);
  },
  deal(event) {
    if (map && !map.endless) event.piece = null;
  },
  score({ spin, rows }) {
    if (spin !== 'none' && rows.length > 0) spins++;
  },
  settled(_event, game) {
    if (map && showLeft(game, map) === 0) game.end('won', 'Map solved');
  },
});
