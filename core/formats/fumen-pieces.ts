// Between a game's pieces and fumen's seven. They are matched by shape, as rotation systems number their states freely.
import { Mino } from 'tetris-fumen';
import type { Kind } from '../engine/pieces.ts';
import { boundsOf } from '../engine/shapes.ts';
import type { Point } from '../plugin-api.ts';

export const FUMEN_WIDTH = 10;
export const FUMEN_HEIGHT = 23;
const FUMEN_PIECES: readonly string[] = [...'IOTSZJL'];

const ROTATIONS = ['spawn', 'right', 'reverse', 'left'] as const;

function shapeOf(points: readonly Point[]): string {
  const { left, bottom } = boundsOf(points);
  return points
    .map(([x, y]) => `${x - left},${y - bottom}`)
    .sort()
    .join(' ');
}

export function pointsOf(mino: Mino): Point[] {
  return mino.positions().map(({ x, y }) => [x, y]);
}

/** Nothing if fumen has no such piece. Of two rotations with one shape, `rotation` is preferred. */
export function minoOf(id: string, cells: readonly Point[], rotation = 0): Mino | undefined {
  if (!FUMEN_PIECES.includes(id)) return undefined;
  const mino = [ROTATIONS[rotation % 4], ...ROTATIONS]
    .map((name) => new Mino(id as Mino['type'], name, 0, 0))
    .find((each) => shapeOf(pointsOf(each)) === shapeOf(cells));
  if (!mino) return undefined;
  const [wanted, found] = [boundsOf(cells), boundsOf(pointsOf(mino))];
  return new Mino(mino.type, mino.rotation, wanted.left - found.left, wanted.bottom - found.bottom);
}

export function isTetromino({ id, states }: Kind): boolean {
  return minoOf(id, states[0].points) !== undefined;
}

/** The state of `kind` that has the shape of `mino`, if any. */
export function rotationOf({ states }: Kind, mino: Mino): number | undefined {
  return [ROTATIONS.indexOf(mino.rotation), ...states.keys()].find(
    (index) => states[index] && shapeOf(states[index].points) === shapeOf(pointsOf(mino)),
  );
}
