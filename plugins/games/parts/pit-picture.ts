// The pit as it is seen from above its mouth. The board is only the canvas.
import type { Drawing, Game, Point } from 'minosmith/plugin';
import { type Cube, cubesOf, inPit, type Polycube, surfaceOf } from './polycubes.ts';

export interface Pit {
  side: number;
  depth: number;
  /** From the floor up. Each holds `side` rows of `side` places. */
  layers: boolean[][];
}

/** A layer's colour tells its height. Each has a darker shade for the cubes' sides. */
// biome-ignore format: pairs
const LAYER_COLORS = [
  ['#4f7df0', '#2c4896'], ['#27b8c9', '#176c7a'], ['#63c957', '#387834'], ['#efc940', '#917722'],
  ['#f28c38', '#964f1c'], ['#ea5468', '#8f2c3c'], ['#b06ce6', '#663a8c'],
];
const GROUND = '#070b16';
const WIRE = '#2a5c8f';
/** The floor's size on the screen, as a share of the mouth's. */
const FLOOR_SCALE = 0.42;

export const colorOfLayer = (z: number): string => LAYER_COLORS[z % LAYER_COLORS.length][0];

export function isFilled({ side, layers }: Pit, [x, y, z]: Cube): boolean {
  return x < 0 || y < 0 || x >= side || y >= side || (layers[z]?.[y * side + x] ?? true);
}

/** Cubes' centres are at whole numbers, so their corners are at halves. */
export function project({ rules }: Game, { side, depth }: Pit): (point: Cube) => Point {
  const eye = (depth * FLOOR_SCALE) / (1 - FLOOR_SCALE);
  const unit = (0.96 * Math.min(rules.width, rules.height)) / side;
  const [middle, across, up] = [(side - 1) / 2, rules.width / 2, rules.height / 2];
  return ([x, y, z]) => {
    const scale = (unit * eye) / (eye + depth - 0.5 - z);
    return [
      Math.round(100 * (across + (x - middle) * scale)) / 100,
      Math.round(100 * (up + (y - middle) * scale)) / 100,
    ];
  };
}

// biome-ignore format: a square
const square = (low: Point, high: Point, z: number): Cube[] =>
  [[low[0], low[1], z], [high[0], low[1], z], [high[0], high[1], z], [low[0], high[1], z]];
const topOf = ([x, y, z]: Cube): Cube[] => square([x - 0.5, y - 0.5], [x + 0.5, y + 0.5], z + 0.5);

export function drawWalls(game: Game, pit: Pit): void {
  const see = project(game, pit);
  const [low, high, mouth] = [-0.5, pit.side - 0.5, pit.depth - 0.5];
  const drawings: Drawing[] = [{ rect: [0, 0, game.rules.width, game.rules.height], fill: GROUND }];
  for (let z = mouth; z >= low; z--) {
    const polygon = square([low, low], [high, high], z).map(see);
    drawings.push({ polygon, fill: z === mouth ? '#12233f' : '#03060e26', stroke: WIRE, strokeWidth: 0.03 });
  }
  for (let n = low; n <= high; n++) {
    // biome-ignore format: down one wall, across the floor and up the other
    const ribs: Cube[][] = [
      [[n, low, mouth], [n, low, low], [n, high, low], [n, high, mouth]],
      [[low, n, mouth], [low, n, low], [high, n, low], [high, n, mouth]],
    ];
    for (const rib of ribs) drawings.push({ line: rib.map(see), stroke: WIRE, strokeWidth: 0.03 });
  }
  game.draw('walls', drawings, 'under');
}

/** What is further from the eye comes first: lower layers, and in a layer the sides before the tops. */
export function drawStack(game: Game, pit: Pit): void {
  const see = project(game, pit);
  const middle = (pit.side - 1) / 2;
  const distance = ([x, y]: Cube): number => Math.abs(x - middle) + Math.abs(y - middle);
  const drawings = pit.layers.flatMap((layer, z) => {
    const [top, shade] = LAYER_COLORS[z % LAYER_COLORS.length];
    const face = (corners: Cube[], fill: string): Drawing => ({
      polygon: corners.map(see),
      fill,
      stroke: GROUND,
      strokeWidth: 0.03,
    });
    const cubes = layer.flatMap((filled, n): Cube[] => (filled ? [[n % pit.side, Math.floor(n / pit.side), z]] : []));
    const sides = cubes
      .sort((a, b) => distance(b) - distance(a))
      .flatMap(([x, y]) => {
        const inwards: Point[] = [
          [Math.sign(middle - x), 0],
          [0, Math.sign(middle - y)],
        ];
        return inwards
          .filter(([dx, dy]) => !isFilled(pit, [x + dx, y + dy, z]))
          .map(([dx, dy]) => {
            const corner = (along: number, up: number): Cube => [
              x + dx / 2 + dy * along,
              y + dy / 2 + dx * along,
              z + up,
            ];
            return face([corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)], shade);
          });
      });
    const tops = cubes.filter(([x, y]) => !pit.layers[z + 1]?.[y * pit.side + x]).map((cube) => face(topOf(cube), top));
    return [...sides, ...tops];
  });
  game.draw('stack', drawings, 'under');
}

/** A cage of glass, so that the stack shows through. Its faces keep their ids through a turn, and so swing round. */
export function drawPiece(game: Game, pit: Pit, piece: Polycube, landed: Polycube, serial: number): void {
  const see = project(game, pit);
  const cubes = game.rules.ghost ? cubesOf(landed) : [];
  const ghost = cubes
    .filter((cube) => !cubes.some((other) => other[0] === cube[0] && other[1] === cube[1] && other[2] < cube[2]))
    .map(([x, y, z]): Drawing => ({ polygon: topOf([x, y, z - 1]).map(see), fill: '#ffffff55' }));
  const surface = surfaceOf(piece.shape);
  const corners = surface.corners.map((corner) => see(inPit(piece, corner)));
  const faces = surface.faces.map(
    (face, n): Drawing => ({
      polygon: face.map((corner) => corners[corner]),
      fill: '#bfe3ff12',
      stroke: '#ffffff',
      strokeWidth: 0.045,
      id: `${serial}/${n}`,
      glide: 5,
    }),
  );
  game.draw('piece', [...ghost, ...faces]);
}

/** The next shape from a corner, and under it how full each layer is. */
export function drawPanel(game: Game, pit: Pit, next: readonly Cube[]): void {
  const { height, previews } = game.rules;
  const row = (height - 5.8) / pit.depth;
  if (row <= 0) return;
  const gauge = pit.layers.flatMap((layer, z): Drawing[] => [
    { rect: [0.6, 0.3 + z * row, 4.8, 0.8 * row], fill: '#ffffff14' },
    {
      rect: [0.6, 0.3 + z * row, (4.8 * layer.filter(Boolean).length) / layer.length, 0.8 * row],
      fill: colorOfLayer(z),
    },
  ]);
  const see = ([x, y, z]: Cube): Point => [3 + 0.8 * (x - y), height - 3.4 + 0.4 * (x + y) + 0.9 * z];
  const cubes = [...next]
    .sort((a, b) => a[2] - a[0] - a[1] - (b[2] - b[0] - b[1]))
    .flatMap(([x, y, z]): Drawing[] => {
      const [near, left, right] = [
        [x - 0.5, y - 0.5],
        [x - 0.5, y + 0.5],
        [x + 0.5, y - 0.5],
      ];
      const side = (to: number[]): Cube[] => [
        [near[0], near[1], z - 0.5],
        [to[0], to[1], z - 0.5],
        [to[0], to[1], z + 0.5],
        [near[0], near[1], z + 0.5],
      ];
      const faces = [side(left), side(right), topOf([x, y, z])];
      return faces.map((corners, n) => ({
        polygon: corners.map(see),
        fill: ['#8fa9c9', '#5d7698', '#dcebff'][n],
        stroke: GROUND,
        strokeWidth: 0.04,
      }));
    });
  const label: Drawing = { text: 'Next', at: [3, height - 1], size: 0.7, align: 'center', fill: '#9db4d0' };
  game.draw('panel', previews > 0 ? [...gauge, label, ...cubes] : gauge, 'right');
}
