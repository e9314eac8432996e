// The held piece, or those that come next.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { PieceView, View } from '../../../core/engine/view.ts';
import { artArrivals } from '../../draw/lazy-art.ts';
import type { Painter } from '../../draw/painter.ts';
import { drawPiece, type Looks, sizeCanvas } from '../../draw/piece.tsx';
import { useSize } from '../../draw/size.ts';
import type { Showable } from '../../game/client.ts';
import { useEachFrame } from '../game-hooks.ts';
import { element } from './element.ts';

interface Props {
  game: Showable;
  label: 'Hold' | 'Next';
  count: number;
  rules: Looks;
  painter: Painter;
}

interface Slot {
  root: HTMLElement;
  canvas: HTMLCanvasElement;
  /** Of the piece that it shows. */
  key?: string;
}

/** A piece of up to this many cells across is drawn at the usual size. */
const CELLS_IN_SLOT = 4.2;

function makeSlot(): Slot {
  const canvas = Object.assign(element('canvas'), { hidden: true });
  canvas.setAttribute('role', 'img');
  return { root: element('div', 'slot', canvas), canvas };
}

const pieceKeys = new WeakMap<PieceView, string>();

function keyOf(piece: PieceView): string {
  const key = pieceKeys.get(piece) ?? JSON.stringify(piece);
  pieceKeys.set(piece, key);
  return key;
}

function fill(slots: Slot[], pieces: readonly PieceView[], draw: (slot: Slot, piece: PieceView) => void): void {
  const keys = pieces.map(keyOf);
  // When a queue moves up, its first slot goes to the end and is the only one to be drawn.
  const movesUp = keys.length > 1 && keys[0] === slots[1]?.key && keys.some((key, index) => key !== slots[index]?.key);
  if (movesUp) slots.push(slots.shift() as Slot);
  slots.forEach((slot, index) => {
    if (slot.key === keys[index]) return;
    slot.key = keys[index];
    if (slot.key !== undefined) draw(slot, pieces[index]);
    slot.canvas.hidden = slot.key === undefined;
  });
  // Last, as to draw on a canvas that has just been moved would force a layout.
  if (movesUp) slots[0].root.parentElement?.append(slots[slots.length - 1].root);
}

export function Tray({ game, label, count, rules, painter }: Props): JSX.Element {
  const tray = useRef<HTMLDivElement>(null);
  const row = useRef<HTMLDivElement>(null);
  const slots = useMemo(() => Array.from({ length: count }, makeSlot), [count]);
  useLayoutEffect(() => row.current?.replaceChildren(...slots.map(({ root }) => root)), [slots]);
  const { width, height } = useSize(useMemo(() => ({ current: slots[0].root }), [slots]));
  useEachFrame(game, () => {
    const cell = Math.max(width, height) / CELLS_IN_SLOT;
    const draw = ({ canvas }: Slot, piece: PieceView): void => {
      const context = canvas.getContext('2d') as CanvasRenderingContext2D;
      context.clearRect(0, 0, canvas.width, canvas.height);
      drawPiece({ piece, rules, painter, cell, width, height }, () => context);
      canvas.setAttribute('aria-label', `Piece ${piece.id}`);
    };
    fill(slots, [], draw);
    for (const { canvas } of slots)
      sizeCanvas(canvas, Math.floor(width * devicePixelRatio), Math.floor(height * devicePixelRatio));
    let shown: View | undefined;
    let arrivals = artArrivals();
    return () => {
      const { view } = game;
      if (!view || width === 0) return;
      if (arrivals !== artArrivals()) {
        arrivals = artArrivals();
        shown = undefined;
        fill(slots, [], draw);
      }
      if (label === 'Next') {
        if (view.queue !== shown?.queue) fill(slots, view.queue, draw);
      } else if (view.held !== shown?.held || view.holdUsed !== shown.holdUsed) {
        fill(slots, view.held ? [view.held] : [], draw);
        tray.current?.toggleAttribute('data-spent', view.holdUsed);
      }
      shown = view;
    };
  }, [slots, rules.look, rules.fallsTowards, painter, width, height, devicePixelRatio]);
  return (
    <div class={`tray ${label.toLowerCase()}`} ref={tray}>
      <span class="caption">{label}</span>
      <div class="slots" ref={row} />
    </div>
  );
}
