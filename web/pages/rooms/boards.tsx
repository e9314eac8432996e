// Many boards at once, drawn from their sketches.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { SeatState } from '../../../core/match/protocol.ts';
import { type Sketch, viewOfSketch } from '../../../core/match/sketch.ts';
import { extentOf, rowsToShow } from '../../draw/layout.ts';
import { Painter } from '../../draw/painter.ts';
import { useSize } from '../../draw/size.ts';
import type { Showable } from '../../game/client.ts';
import { useSettings } from '../../settings/store.ts';
import { useSkin } from '../../ui/skin.ts';
import { Rival } from './rival.ts';

interface Shown extends Pick<SeatState, 'name' | 'wins'> {
  seat: number;
  sketch: Sketch | undefined;
  /** Under the board, in place of its lines. */
  note?: ComponentChildren;
}

/** In CSS pixels: between boards, and for the words above and below each. */
const GAP = 8;
const CAPTIONS = 44;
const NAME_WIDTH = 90;
const LARGEST_CELL = 26;

export function Wins({ wins, of }: { wins: number; of: number }): JSX.Element | null {
  if (of < 2) return null;
  return (
    <span class="wins" title={`${wins} of ${of} rounds won`}>
      {wins}/{of}
    </span>
  );
}

interface BoardProps {
  shown: Shown;
  firstTo: number;
  painter: Painter;
  width: number;
  height: number;
  /** The width of the words, where the board is narrower. */
  least: number;
  /** By seat. The board puts itself here. */
  rivals: Map<number, Rival>;
  isFed: boolean;
}

function Board({ shown, firstTo, painter, width, height, least, rivals, isFed }: BoardProps): JSX.Element {
  const { seat, name, wins, sketch, note } = shown;
  const canvas = useRef<HTMLCanvasElement>(null);
  const meters = useRef<HTMLDivElement>(null);
  const lines = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current || !meters.current || !lines.current) return;
    const rival = new Rival({ canvas: canvas.current, meters: meters.current, lines: lines.current }, painter, {
      width,
      height,
    });
    rival.show(sketch);
    rivals.set(seat, rival);
    return () => void rivals.delete(seat);
  }, [painter, width, height]);
  useLayoutEffect(() => {
    if (!isFed) rivals.get(seat)?.show(sketch);
  }, [sketch]);
  const result = sketch?.result;
  return (
    <figure
      class="rival"
      data-outcome={result?.outcome}
      data-team={sketch?.team ?? undefined}
      style={{ width: Math.max(width, least) }}
    >
      <figcaption>
        <bdi>{name}</bdi>
        <Wins wins={wins} of={firstTo} />
      </figcaption>
      <div class="rival-well">
        <canvas ref={canvas} role="img" aria-label={`The board of ${name}`} />
        {result && <strong>{result.outcome === 'won' ? 'Won' : result.reason === 'left' ? 'Left' : 'Out'}</strong>}
      </div>
      <div class="meters" ref={meters} style={{ width }} />
      <small class="muted">
        <span ref={lines} hidden={note !== undefined} />
        {note}
      </small>
    </figure>
  );
}

/** Sketches that come too often to render components for each. */
interface Feed {
  game: Pick<Showable, 'watch'>;
  latest(): readonly (Sketch | undefined)[];
  /** The boards stand beside the player's own game, and must not hold up its frames. */
  aside: boolean;
}

/** Aside, boards take turns: one is drawn in each frame in which nothing happens to the player's own. */
function follow({ game, latest, aside }: Feed, rivals: Map<number, Rival>): () => void {
  let seat = 0;
  let yielded = false;
  return game.watch((effects) => {
    // Never twice running, as a game may have something happen in every frame.
    yielded = aside && effects.length > 0 && !yielded;
    if (yielded) return;
    const sketches = latest();
    for (let tried = 0; tried < sketches.length; tried++) {
      seat = (seat + 1) % sketches.length;
      if (rivals.get(seat)?.show(sketches[seat]) && aside) return;
    }
  });
}

/** Between sketches, drawings glide and images load. */
function keepFresh(rivals: Map<number, Rival>): () => void {
  let request = requestAnimationFrame(function paint() {
    for (const rival of rivals.values()) rival.show();
    request = requestAnimationFrame(paint);
  });
  return () => cancelAnimationFrame(request);
}

interface BoardsProps {
  boards: Shown[];
  firstTo: number;
  feed?: Feed;
}

/** In as many columns as give the largest cells. */
export function Boards({ boards, firstTo, feed }: BoardsProps): JSX.Element {
  const { patterns, modPictures } = useSettings();
  const skin = useSkin();
  const painter = useMemo(() => new Painter({ patterns, modPictures, skin }), [patterns, modPictures, skin]);
  const root = useRef<HTMLDivElement>(null);
  const room = useSize(root);
  const rivals = useMemo(() => new Map<number, Rival>(), []);
  useLayoutEffect(() => (feed ? follow(feed, rivals) : keepFresh(rivals)), [feed?.game, feed?.aside]);
  // A game may resize its board, so each has the room of the largest.
  const extents = boards.flatMap(({ sketch }) => {
    const view = sketch && viewOfSketch({ ...sketch, rows: [], piece: [], styles: [] });
    return view ? [extentOf(view.rules, rowsToShow(view))] : [];
  });
  const [across, down] = [10, 23].map((usual, axis) => Math.max(0, ...extents.map((each) => each[axis])) || usual);
  const cellFor = (columns: number): number =>
    Math.min(
      (room.width / columns - GAP) / across,
      (room.height / Math.ceil(boards.length / columns) - GAP - CAPTIONS) / down,
      LARGEST_CELL,
    );
  const columns = boards.map((_, index) => index + 1).reduce((a, b) => (cellFor(b) >= cellFor(a) ? b : a), 1);
  const cell = Math.max(1, Math.floor(cellFor(columns) * devicePixelRatio)) / devicePixelRatio;
  const least = Math.min(NAME_WIDTH, room.width / columns - GAP);
  return (
    <div class="rivals" ref={root}>
      <div style={{ '--columns': columns }} data-small={Math.max(across * cell, least) < 70 || undefined}>
        {boards.map((shown) => (
          <Board
            key={shown.seat}
            {...{ shown, firstTo, painter, least, rivals }}
            isFed={feed !== undefined}
            width={across * cell}
            height={down * cell}
          />
        ))}
      </div>
    </div>
  );
}
