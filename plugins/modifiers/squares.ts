import { type Board, definePlugin, type Game } from 'minosmith/plugin';

const GOLD = { color: '#f5c542', edgeColor: '#fff3c4', glyph: '★', tag: 'gold' };
const SILVER = { color: '#c3cad6', edgeColor: '#f4f7fb', glyph: '◇', tag: 'silver' };

/** The locked pieces that no clear has cut and no square has used, by their group. */
const whole = new Map<number | undefined, { id: string; cells: number }>();
/** A square is as many cells across as a piece has: 4 for tetrominoes, 5 for pentominoes. */
let side = 4;
let measured: Game['pieces'] | undefined;

function measure({ pieces, rules: { cellSize } }: Game): void {
  if (pieces === measured) return;
  measured = pieces;
  side = Math.max(2 * cellSize, ...pieces.map((piece) => (piece.states?.[0].length ?? 0) / cellSize));
}

/** Turns the square with this bottom left corner to metal, if whole pieces fill it exactly. */
function fuse(board: Board, left: number, bottom: number): typeof GOLD | null {
  const groups = new Set<number | undefined>();
  for (let n = 0; n < side * side; n++) {
    const group = board.get(left + (n % side), bottom + Math.floor(n / side))?.group;
    if (!whole.has(group)) return null;
    groups.add(group);
  }
  const pieces = [...groups].flatMap((group) => whole.get(group) ?? []);
  if (pieces.reduce((sum, { cells }) => sum + cells, 0) !== side * side) return null;

  const metal = pieces.every(({ id }) => id === pieces[0].id) ? GOLD : SILVER;
  const [group] = groups;
  for (let n = 0; n < side * side; n++)
    board.set(left + (n % side), bottom + Math.floor(n / side), { ...metal, group });
  for (const used of groups) whole.delete(used);
  return metal;
}

export default definePlugin({
  id: 'squares',
  name: 'Gold and silver squares',
  description: 'Whole pieces that form a square turn to silver, or to gold if all alike, and their rows pay a bonus.',
  category: 'Scoring',
  options: {
    silver: { label: 'Points for a row of silver', default: 500, min: 0, max: 10_000, step: 1 },
    gold: { label: 'Points for a row of gold', default: 1000, min: 0, max: 10_000, step: 1 },
  },
  ready(_event, game) {
    if (!game.rules.clearsRows) game.refuse('Squares pay when rows clear, and in this game none do.');
    measure(game);
    if (game.board.width <= side || game.rules.height < side) {
      game.refuse(`A square of these pieces is ${side} cells across, and needs a bigger board.`);
    }
  },
  lock({ piece, cells }, game) {
    const [x, y] = cells[0];
    const group = game.board.get(x, y)?.group;
    if (group === undefined) return;
    measure(game);
    whole.set(group, { id: piece.id, cells: cells.length });
    for (let bottom = Math.max(0, y - side + 1); bottom <= y; bottom++) {
      for (let left = Math.max(0, x - side + 1); left <= x; left++) {
        const metal = fuse(game.board, left, bottom);
        if (metal) game.announce(metal === GOLD ? 'Gold square' : 'Silver square');
      }
    }
  },
  score(event, { options, rules }) {
    let worth = 0;
    for (const { group, tag } of event.removed) {
      whole.delete(group);
      if (tag === 'gold' || tag === 'silver') worth += options[tag];
    }
    if (worth === 0) return;
    event.points += Math.round(worth / side / rules.cellSize);
    event.labels.push('Square bonus');
  },
});
