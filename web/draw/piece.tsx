import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PieceView } from '../../core/engine/view.ts';
import type { Point, Rules } from '../../core/plugin-api.ts';
import { joinsInPiece } from './joins.ts';
import { watchArt } from './lazy-art.ts';
import type { Painter } from './painter.ts';
import { sidesOnScreen, toScreen } from './turn.ts';

export type Looks = Pick<Rules, 'look' | 'fallsTowards'>;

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

/** `cornerOf` gives a cell's top left in pixels. A piece is solid even where the stack is an outline. */
export function drawCells(
  context: CanvasRenderingContext2D,
  { piece, rules, painter }: Pick<PiecePictureProps, 'piece' | 'rules' | 'painter'>,
  size: number,
  cornerOf: (index: number) => Point,
): void {
  const look = rules.look === 'outline' ? 'flat' : rules.look;
  joinsInPiece(piece.cells, look).forEach((joins, index) => {
    const cell = piece.cells[index];
    context.globalAlpha = cell.opacity ?? 1;
    painter.brush(cell, look, size)(context, ...cornerOf(index), sidesOnScreen(rules.fallsTowards, joins));
  });
  context.globalAlpha = 1;
}

export interface PiecePictureProps {
  piece: PieceView;
  rules: Looks;
  painter: Painter;
  /** In CSS pixels: a cell's size, and the room for the whole piece, which shrinks to fit it. */
  cell: number;
  width: number;
  height: number;
}

/** Draws in the middle of the canvas that `canvasFor` gives, which is told the piece's size in device pixels. */
export function drawPiece(
  { piece, rules, painter, cell, width, height }: PiecePictureProps,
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
  drawCells(context, { piece, rules, painter }, size, (i) => [
    across + places[i][0] * size,
    down + places[i][1] * size,
  ]);
}

export function PiecePicture(props: PiecePictureProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { piece, rules, painter, cell, width, height } = props;
  useLayoutEffect(() => {
    const draw = (): void => drawPiece(props, (...size) => sizeCanvas(canvas.current as HTMLCanvasElement, ...size));
    draw();
    return watchArt(draw);
  }, [JSON.stringify(piece.cells), rules.look, rules.fallsTowards, painter, cell, width, height, devicePixelRatio]);
  return <canvas ref={canvas} role="img" aria-label={`Piece ${piece.id}`} />;
}
