// Many boards at once, drawn from their sketches.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { SeatState } from '../../core/match/protocol.ts';
import { type Sketch, viewOfSketch } from '../../core/match/sketch.ts';
import { formatNumber } from '../app/format.ts';
import { drawBoard, extentOf, rowsToShow } from '../draw/board.ts';
import { useSize } from '../draw/size.ts';
import { Skin } from '../draw/skin.ts';
import { useSettings } from '../settings/store.ts';
import { inTurn } from './turns.ts';

export interface Shown extends Pick<SeatState, 'name' | 'wins'> {
  seat: number;
  sketch: Sketch | undefined;
  /** Under the board. */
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

function Picture({ shown, firstTo, skin, width, height, least }: BoardProps): JSX.Element {
  const { name, wins, sketch, note } = shown;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current || !sketch) return;
    const view = viewOfSketch(sketch);
    drawBoard(canvas.current, view, skin, { width, height }, rowsToShow({ ...view, piece: null }));
  }, [sketch, skin, width, height]);
  const meters = sketch?.fields.flatMap(([label, value]) => (typeof value === 'object' ? { label, ...value } : []));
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
      <div class="meters" style={{ width }}>
        {meters?.map(({ label, value, max }) => (
          <progress key={label} title={label} aria-label={label} value={value} max={max > 0 ? max : 1} />
        ))}
      </div>
      <small class="muted">{note ?? (sketch && `${formatNumber(sketch.lines)} lines`)}</small>
    </figure>
  );
}

interface BoardProps {
  shown: Shown;
  firstTo: number;
  skin: Skin;
  width: number;
  height: number;
  /** The width of the words, where the board is narrower. */
  least: number;
}

/** Beside the player's own game, a board waits its turn to be drawn again. */
function Board({ aside, ...props }: BoardProps & { aside: boolean }): JSX.Element {
  const [due, setDue] = useState(props.shown);
  const owner = useRef();
  useLayoutEffect(() => {
    if (aside) inTurn(owner, () => setDue(props.shown));
  }, [props.shown]);
  const shown = aside ? due : props.shown;
  const { firstTo, skin, width, height, least } = props;
  return useMemo(() => <Picture {...props} shown={shown} />, [shown, firstTo, skin, width, height, least]);
}

interface BoardsProps {
  boards: Shown[];
  firstTo: number;
  aside?: boolean;
}

/** In as many columns as give the largest cells. */
export function Boards({ boards, firstTo, aside = false }: BoardsProps): JSX.Element {
  const { patterns } = useSettings();
  const skin = useMemo(() => new Skin(patterns), [patterns]);
  const root = useRef<HTMLDivElement>(null);
  const room = useSize(root);
  const sketch = boards.find((each) => each.sketch)?.sketch;
  const view = sketch && viewOfSketch({ ...sketch, rows: [], piece: [] });
  const [across, down] = view ? extentOf(view.rules, rowsToShow(view)) : [10, 23];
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
            {...{ shown, firstTo, skin, least, aside }}
            width={across * cell}
            height={down * cell}
          />
        ))}
      </div>
    </div>
  );
}
