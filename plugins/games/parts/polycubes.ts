// Shapes made of cubes, and how they turn. z grows up from the floor of the pit.

export type Cube = readonly [x: number, y: number, z: number];
/** Where the x, y and z of a shape's own cubes point. */
export type Axes = readonly [Cube, Cube, Cube];

export interface Polycube {
  shape: readonly Cube[];
  axes: Axes;
  /** Of the shape's first cube, about which it turns. */
  at: Cube;
}

// biome-ignore format: a matrix
export const UNTURNED: Axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];

/** Each letter is a step from the first cube: East, West, North, South, or Down. */
function shapeOf(paths: string): Cube[] {
  const count = (path: string, letter: string): number => path.split(letter).length - 1;
  return ['', ...paths.split(' ')].map((path) => [
    count(path, 'E') - count(path, 'W'),
    count(path, 'N') - count(path, 'S'),
    0 - count(path, 'D'),
  ]);
}

const FLAT = ['E', 'E W', 'E N', 'E N EN', 'E W N', 'E W EN', 'W N EN'].map(shapeOf);
const SOLID = ['E N D', 'E N ND', 'E N ED'].map(shapeOf);
const LARGE = ['E W N S', 'E W EN WN', 'E W N D', 'E W EN WD', 'E N EN D'].map(shapeOf);

export const SETS = { flat: FLAT, solid: [...FLAT, ...SOLID], large: [...FLAT.slice(3), ...SOLID, ...LARGE] };

export const plus = (a: Cube, b: Cube): Cube => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** Where a point of the shape lies in the pit. */
export function inPit({ axes, at }: Polycube, [x, y, z]: Cube): Cube {
  const along = (n: number): number => at[n] + x * axes[0][n] + y * axes[1][n] + z * axes[2][n];
  return [along(0), along(1), along(2)];
}

export const cubesOf = (piece: Polycube): Cube[] => piece.shape.map((cube) => inPit(piece, cube));

/** The four corners of each face that no other cube of the shape hides, in the shape's own frame. */
function facesOf(shape: readonly Cube[]): Cube[][] {
  const filled = new Set(shape.map(String));
  const times = ([x, y, z]: Cube, by: number): Cube => [x * by, y * by, z * by];
  // biome-ignore format: a square
  const corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
  return shape.flatMap((cube) =>
    [0, 1, 2].flatMap((n) =>
      [1, -1]
        .filter((way) => !filled.has(String(plus(cube, times(UNTURNED[n], way)))))
        .map((way) => {
          const middle = plus(cube, times(UNTURNED[n], way / 2));
          return corners.map(([u, v]) =>
            plus(middle, plus(times(UNTURNED[(n + 1) % 3], u), times(UNTURNED[(n + 2) % 3], v))),
          );
        }),
    ),
  );
}

const surfaces = new Map<readonly Cube[], { corners: Cube[]; faces: number[][] }>();

/** Faces share their corners, so each face lists indexes in `corners`. */
export function surfaceOf(shape: readonly Cube[]): { corners: Cube[]; faces: number[][] } {
  let surface = surfaces.get(shape);
  if (!surface) {
    const faces = facesOf(shape);
    const corners = new Map(faces.flat().map((corner) => [String(corner), corner]));
    const keys = [...corners.keys()];
    surface = {
      corners: [...corners.values()],
      faces: faces.map((face) => face.map((corner) => keys.indexOf(String(corner)))),
    };
    surfaces.set(shape, surface);
  }
  return surface;
}
