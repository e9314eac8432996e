// A view of a game at the size of a card: its board, what comes next, and the first things that it shows.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Picture } from '../../../core/api/picture.ts';
import type { View } from '../../../core/engine/view.ts';
import { applyChange, viewOfSketch } from '../../../core/match/sketch.ts';
import type { Skin } from '../../../core/plugin-api.ts';
import { BoardPicture } from '../../draw/board.ts';
import { type Room, rowsToShow } from '../../draw/layout.ts';
import { watchArt } from '../../draw/lazy-art.ts';
import { Painter } from '../../draw/painter.ts';
import { PiecePicture } from '../../draw/piece.tsx';
import { useSettings } from '../../settings/store.ts';

const GAP = 6;
const MOST_WAITING = 3;
const LEAST_WIDTH_FOR_QUEUE = 70;
/** Of the canvas's height. */
const LEAST_PIXELS = 330;

export interface Scene {
  view: View;
  skin?: Skin;
}

export function viewOfPicture({ board, ghost, fading, queue }: Picture): View {
  const view = { ...viewOfSketch(applyChange(undefined, board)), ghost, queue };
  if (!fading) return view;
  const written = Int32Array.from(fading.ages, (age) => view.frame - age);
  return { ...view, rules: { ...view.rules, fadeAfter: fading.after }, written };
}

function Board({ view, painter, width, height }: { view: View; painter: Painter } & Room): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const kept = useMemo<{ board?: BoardPicture; rows?: number }>(
    () => ({}),
    [painter, width, height, view.rules.width, view.rules.height],
  );
  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    // Drawn large and shown small, as a cell takes whole pixels and a tiny one is all rim.
    const scale = Math.max(1, LEAST_PIXELS / (height * devicePixelRatio));
    const draw = (): void => {
      kept.board ??= new BoardPicture(element, painter, { width: scale * width, height: scale * height });
      kept.rows = rowsToShow(view, kept.rows);
      const drawn = kept.board.show(view, kept.rows);
      const fit = Math.min(width / drawn.width, height / drawn.height);
      Object.assign(element.style, { width: `${fit * drawn.width}px`, height: `${fit * drawn.height}px` });
    };
    draw();
    return watchArt(draw);
  }, [view, kept]);
  return <canvas ref={canvas} />;
}

export function Drawn({ view, skin, room }: Scene & { room: Room }): JSX.Element {
  const { patterns, modPictures } = useSettings();
  const painter = useMemo(
    () => new Painter({ patterns, modPictures, skin: modPictures ? skin : undefined }),
    [patterns, modPictures, skin],
  );
  const queue = room.width < LEAST_WIDTH_FOR_QUEUE ? [] : view.queue.slice(0, MOST_WAITING);
  const side = Math.round(Math.min(room.width / 4, room.height / 5));
  const width = room.width - (queue.length > 0 ? side + GAP : 0);
  return (
    <>
      <Board {...{ view, painter, width }} height={room.height} />
      {queue.length > 0 && (
        <span class="picture-queue" style={{ width: side }}>
          {queue.map((piece, index) => (
            <PiecePicture
              key={index}
              {...{ piece, painter }}
              rules={view.rules}
              cell={side / 4}
              width={side}
              height={side}
            />
          ))}
        </span>
      )}
      <Reading fields={view.fields} />
    </>
  );
}

/** Games with one board and one set of pieces differ in what they count. */
function Reading({ fields }: Pick<View, 'fields'>): JSX.Element | null {
  if (fields.length === 0) return null;
  const [[label, value]] = fields;
  const text = typeof value === 'object' ? `${value.value} / ${value.max}` : String(value);
  const done = typeof value === 'object' && value.max > 0 ? `${(100 * value.value) / value.max}%` : undefined;
  return (
    <span
      class="picture-field"
      data-figure={/^\d/.test(text)}
      data-meter={done !== undefined}
      style={{ '--done': done }}
    >
      {label} <b>{text}</b>
    </span>
  );
}
