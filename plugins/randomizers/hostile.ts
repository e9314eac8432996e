import { definePlugin, type Game, type Point } from 'minosmith/plugin';

/** What the dealer believes that a player minds, for each row or cell. */
const COST = { height: 2, hole: 8, roughness: 1, line: -20 };

/** One orientation of a piece. */
interface Outline {
  /** For each of its columns, the lowest cell and the row above the highest. */
  bottoms: number[];
  tops: number[];
  /** How many cells it has in each of its rows. */
  counts: number[];
}

/** The stack: how high each column is, and how many cells each row lacks. */
interface Surface {
  heights: number[];
  gaps: number[];
}

let candidates: { id: string; outlines: Outline[] }[] = [];
let studied: Game['pieces'] | undefined;

function outlineOf(cells: readonly Point[]): Outline {
  const left = Math.min(...cells.map(([x]) => x));
  const bottom = Math.min(...cells.map(([, y]) => y));
  const outline: Outline = { bottoms: [], tops: [], counts: [] };
  for (const [x, y] of cells.map(([x, y]) => [x - left, y - bottom])) {
    outline.bottoms[x] = Math.min(outline.bottoms[x] ?? y, y);
    outline.tops[x] = Math.max(outline.tops[x] ?? 0, y + 1);
    outline.counts[y] = (outline.counts[y] ?? 0) + 1;
  }
  return outline;
}

function study({ pieces }: Game): void {
  if (pieces === studied) return;
  studied = pieces;
  candidates = pieces.map(({ id, states, rotatable }) => {
    const outlines = (states as Point[][]).slice(0, rotatable === false ? 1 : undefined).map(outlineOf);
    return { id, outlines: [...new Map(outlines.map((outline) => [JSON.stringify(outline), outline])).values()] };
  });
}

function survey({ board, rules }: Game): Surface {
  const { width } = board;
  const surface: Surface = { heights: Array(width).fill(0), gaps: Array(rules.height).fill(width) };
  for (let y = 0; y < rules.height; y++) {
    for (let x = 0; x < width; x++) {
      if (!board.blocked(x, y)) continue;
      surface.heights[x] = y + 1;
      surface.gaps[y]--;
    }
  }
  return surface;
}

/** The cost of a straight drop. It looks only at the columns that change, so a wide board is no slower. */
function costOf({ bottoms, tops, counts }: Outline, left: number, { heights, gaps }: Surface): number {
  const columns = bottoms.length;
  let y = 0;
  for (let i = 0; i < columns; i++) if (heights[left + i] - bottoms[i] > y) y = heights[left + i] - bottoms[i];
  let cost = COST.height * (y + counts.length);
  for (let i = 0; i < counts.length; i++) if (gaps[y + i] === counts[i]) cost += COST.line;
  let previous = heights[left - 1];
  for (let i = 0, x = left; i <= columns && x < heights.length; i++, x++) {
    const covered = tops[i] !== undefined;
    const height = covered ? y + tops[i] : heights[x];
    if (covered) cost += COST.hole * (y + bottoms[i] - heights[x]);
    if (x > 0) cost += COST.roughness * (Math.abs(height - previous) - Math.abs(heights[x] - heights[x - 1]));
    previous = height;
  }
  return cost;
}

/** The piece whose best placement is the worst. */
function worstPiece(game: Game): string {
  study(game);
  const surface = survey(game);
  const step = game.rules.cellSize;
  // Ties go to the first that is tried, so start anywhere.
  const start = Math.floor(game.random() * candidates.length);
  let worst = { id: '', cost: -Infinity };
  for (const { id, outlines } of [...candidates.slice(start), ...candidates.slice(0, start)]) {
    let cost = Infinity;
    for (const outline of outlines) {
      const last = surface.heights.length - outline.bottoms.length;
      // One placement that is good enough rules a piece out.
      for (let x = 0; x <= last && cost > worst.cost; x += step) cost = Math.min(cost, costOf(outline, x, surface));
    }
    if (cost > worst.cost) worst = { id, cost };
  }
  return worst.id;
}

export default definePlugin({
  id: 'hostile',
  name: 'Hostile dealer',
  description: 'Studies your stack and deals the piece that helps least, with no preview and no hold.',
  role: 'randomizer',
  options: { mercy: { label: 'Percent of pieces left to chance', default: 0, min: 0, max: 90, step: 1 } },
  rules: { previews: 0, hold: false },
  ready(_event, game) {
    if (game.pieces.length === 1) game.refuse('The hostile dealer needs at least two pieces to choose between.');
  },
  // The queue is kept empty, so that each piece is chosen at the last moment, for the board that it will meet.
  deal(event, game) {
    if (game.piece || game.queue.length > 0 || game.pieces.length === 0) event.piece = null;
    else if (game.random() * 100 >= game.options.mercy) event.piece = { id: worstPiece(game) };
  },
});
