// The Super Rotation System, with the long piece's kicks left open.
import type { Events, Game, PieceDefinition, Point } from 'minosmith/plugin';

/** The kicks for a turn from one state to another, if the table has that turn. */
export type KickTable = (from: number, to: number) => Point[] | undefined;

/** Each entry reads 'from>to': 'x,y x,y …'. Staying in place is always tried first. */
export function kickTable(turns: Record<string, string>): KickTable {
  const known: Point[][] = [];
  return (from, to) => {
    if (known[4 * from + to]) return known[4 * from + to];
    const kicks = turns[`${from}>${to}`];
    if (!kicks) return undefined;
    const points = `0,0 ${kicks}`.split(' ').map((kick) => Object.freeze(kick.split(',').map(Number)));
    // A frozen list is checked only once, which makes turning quicker.
    known[4 * from + to] = Object.freeze(points) as Point[];
    return known[4 * from + to];
  };
}

const KICKS = kickTable({
  '0>1': '-1,0 -1,1 0,-2 -1,-2',
  '1>0': '1,0 1,-1 0,2 1,2',
  '1>2': '1,0 1,-1 0,2 1,2',
  '2>1': '-1,0 -1,1 0,-2 -1,-2',
  '2>3': '1,0 1,1 0,-2 1,-2',
  '3>2': '-1,0 -1,-1 0,2 -1,2',
  '3>0': '-1,0 -1,-1 0,2 -1,2',
  '0>3': '1,0 1,1 0,-2 1,-2',
  '0>2': '0,1 1,1 -1,1 1,0 -1,0',
  '2>0': '0,-1 -1,-1 1,-1 -1,0 1,0',
  '1>3': '1,0 1,2 1,1 0,2 0,1',
  '3>1': '-1,0 -1,2 -1,1 0,2 0,1',
});

const SHAPES = new Map([
  ['I', ['....', '####', '....', '....']],
  ['O', ['##', '##']],
  ['T', ['.#.', '###', '...']],
  ['S', ['.##', '##.', '...']],
  ['Z', ['##.', '.##', '...']],
  ['J', ['#..', '###', '...']],
  ['L', ['..#', '###', '...']],
]);

/** Gives a tetromino its spawn orientation, and leaves any other piece as it is. */
export function restyle(piece: PieceDefinition): PieceDefinition {
  const shape = SHAPES.get(piece.id);
  return shape && piece.states?.[0].length === 4 ? { ...piece, shape, pivot: undefined, states: undefined } : piece;
}

/** How many columns the piece sweeps as it turns. */
function squareOf(piece: PieceDefinition): number {
  const columns = (piece.states as Point[][]).flat().map(([x]) => x);
  return Math.max(...columns) - Math.min(...columns) + 1;
}

export function kicker(longKicks: KickTable): (event: Events['rotate'], game: Game) => undefined {
  const tables = new WeakMap<PieceDefinition, KickTable>();
  return (event, game) => {
    const definition = game.definitionOf(event.piece.id);
    let table = tables.get(definition);
    if (!table) {
      table = squareOf(definition) >= 4 * game.rules.cellSize ? longKicks : KICKS;
      tables.set(definition, table);
    }
    const from = event.from.rotation % 4;
    event.kicks = table(from, (from + event.turn + 4) % 4) ?? event.kicks;
  };
}
