import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PieceView } from '../../core/engine/view.ts';
import type { Rules } from '../../core/plugin-api.ts';
import type { Skin } from './skin.ts';
import { sidesOnScreen, toScreen } from './turn.ts';

export type Looks = Pick<Rules, 'look' | 'fallsTowards'>;

/** For each cell, the sides (bits 0 to 3: up, right, down, left) on which it touches another. */
export function joinsOf(cells: readonly { x: number; y: number }[]): number[] {
  const filled = new Set(cells.map(({ x, y }) => x * 65_536 + y));
  const has = (x: number, y: number): number => (filled.has(x * 65_536 + y) ? 1 : 0);
  return cells.map(({ x, y }) => has(x, y + 1) + 2 * has(x + 1, y) + 4 * has(x, y - 1) + 8 * has(x - 1, y));
}

/** Sizes a canvas in device pixels, so that nothing on it is scaled. */
export function sizeCanvas(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  canvas.style.width = `${width / devicePixelRatio}px`;
  canvas.style.height = `${height / devicePixelRatio}px`;
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.clearRect(0, 0, width, height);
  return context;
}

export interface PiecePictureProps {
  piece: PieceView;
  rules: Looks;
  skin: Skin;
  /** In CSS pixels: a cell's size, and the room for the whole piece, which shrinks to fit it. */
  cell: number;
  width: number;
  height: number;
}

/** Draws in the middle of the canvas that `canvasFor` gives, which is told the piece's size in device pixels. */
export function drawPiece(
  { piece, rules, skin, cell, width, height }: PiecePictureProps,
  canvasFor: (width: number, height: number) => CanvasRenderingContext2D,
): void {
  const places = piece.cells.map(({ x, y }) => toScreen(rules.fallsTowards, 0, 0, x, y));
  const [left, top] = [0, 1].map((axis) => Math.min(...places.map((place) => place[axis])));
  const columns = Math.max(...places.map((place) => place[0])) - left + 1;
  const rows = Math.max(...places.map((place) => place[1])) - top + 1;
  const fitting = Math.min(cell, width / columns, height / rows) * devicePixelRatio;
  const size = fitting < 1 ? fitting : Math.floor(fitting);
  const context = canvasFor(Math.ceil(columns * size), Math.ceil(rows * size));
  const across = Math.floor((context.canvas.width - columns * size) / 2) - left * size;
  const down = Math.floor((context.canvas.height - rows * size) / 2) - top * size;
  joinsOf(piece.cells).forEach((sides, i) => {
    const [x, y] = places[i];
    const joined = sidesOnScreen(rules.fallsTowards, sides);
    skin.brush(piece.cells[i], rules.look, size)(context, across + x * size, down + y * size, joined);
  });
}

export function PiecePicture(props: PiecePictureProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { piece, rules, skin, cell, width, height } = props;
  useLayoutEffect(() => {
    drawPiece(props, (...size) => sizeCanvas(canvas.current as HTMLCanvasElement, ...size));
  }, [JSON.stringify(piece.cells), rules.look, rules.fallsTowards, skin, cell, width, height, devicePixelRatio]);
  return <canvas ref={canvas} role="img" aria-label={`Piece ${piece.id}`} />;
}
