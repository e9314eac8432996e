// One board that is drawn from its sketches, with its player's name.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Field, SeatState } from '../../../core/match/protocol.ts';
import type { Sketch } from '../../../core/match/sketch.ts';
import type { Room } from '../../draw/layout.ts';
import type { Painter } from '../../draw/painter.ts';
import type { Grid } from './grid.ts';
import { Rival } from './rival.ts';

export interface Shown extends Pick<SeatState, 'name' | 'wins'> {
  seat: number;
  sketch: Sketch | undefined;
  /** Under the board, in place of its lines. */
  note?: ComponentChildren;
}

const LOSSES = new Map([
  ['left', 'Left'],
  ['beaten', 'Lost'],
]);

export function Wins({ wins, of }: { wins: number; of: number }): JSX.Element | null {
  if (of < 2) return null;
  return (
    <span class="wins" title={`${wins} of ${of} rounds won`}>
      {wins}/{of}
    </span>
  );
}

interface Props extends Room {
  shown: Shown;
  firstTo: number;
  painter: Painter;
  grid: Grid;
  /** By seat. The board puts itself here. */
  rivals: Map<number, Rival>;
  factsOf(sketch: Sketch): Field[];
  isFed: boolean;
  isFollowed: boolean;
  onFollow?(seat: number | null): void;
}

export function Board(props: Props): JSX.Element {
  const { shown, firstTo, painter, width, height, grid, rivals, factsOf, isFed, isFollowed, onFollow } = props;
  const { seat, name, wins, sketch, note } = shown;
  const canvas = useRef<HTMLCanvasElement>(null);
  const meters = useRef<HTMLDivElement>(null);
  const lines = useRef<HTMLElement>(null);
  const facts = useRef<HTMLDListElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current || !meters.current || !lines.current || !facts.current) return;
    const parts = { canvas: canvas.current, meters: meters.current, lines: lines.current, facts: facts.current };
    const rival = new Rival(parts, painter, { width, height }, factsOf);
    rival.show(sketch);
    rivals.set(seat, rival);
    return () => void rivals.delete(seat);
  }, [painter, width, height, factsOf]);
  useLayoutEffect(() => {
    if (!isFed) rivals.get(seat)?.show(sketch);
  }, [sketch]);
  const result = sketch?.result;
  return (
    <figure
      class="rival"
      title={grid.detail === 'tiny' ? name : undefined}
      data-outcome={result?.outcome}
      data-team={sketch?.team ?? undefined}
      style={{ width: grid.width }}
    >
      <figcaption>
        <bdi>{name}</bdi>
        <Wins wins={wins} of={firstTo} />
      </figcaption>
      <div class="rival-well" style={{ height }}>
        <canvas ref={canvas} role="img" aria-label={`The board of ${name}`} />
        {result && <strong>{result.outcome === 'won' ? 'Won' : (LOSSES.get(result.reason) ?? 'Out')}</strong>}
        {onFollow && (
          <button
            type="button"
            aria-label={`Follow ${name}`}
            aria-pressed={isFollowed}
            onClick={() => onFollow(isFollowed ? null : seat)}
          />
        )}
      </div>
      <div class="meters" ref={meters} style={{ maxWidth: width }} />
      <small class="muted">
        <span ref={lines} hidden={note !== undefined} />
        {note}
      </small>
      <dl class="facts" ref={facts} />
    </figure>
  );
}
