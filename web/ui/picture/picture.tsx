// A game as it looks in play, drawn from the server's picture of it. No sandbox opens.
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Picture, PictureReply } from '../../../core/api/picture.ts';
import type { View } from '../../../core/engine/view.ts';
import { applyChange, viewOfSketch } from '../../../core/match/sketch.ts';
import type { Skin } from '../../../core/plugin-api.ts';
import { BoardPicture } from '../../draw/board.ts';
import { type Room, rowsToShow } from '../../draw/layout.ts';
import { watchArt } from '../../draw/lazy-art.ts';
import { Painter } from '../../draw/painter.ts';
import { PiecePicture } from '../../draw/piece.tsx';
import { useSize } from '../../draw/size.ts';
import { useSettings } from '../../settings/store.ts';
import { useSeen } from '../seen.ts';
import { loadPicture, type Subject } from './load.ts';

const GAP = 6;
/** Of the canvas's height. */
const LEAST_PIXELS = 330;

function viewOf({ board, ghost, fading }: Picture): View {
  const view = { ...viewOfSketch(applyChange(undefined, board)), ghost };
  if (!fading) return view;
  const written = Int32Array.from(fading.ages, (age) => view.frame - age);
  return { ...view, rules: { ...view.rules, fadeAfter: fading.after }, written };
}

function Drawn({ picture, skin, room }: { picture: Picture; skin: Skin | undefined; room: Room }): JSX.Element {
  const { patterns, modPictures } = useSettings();
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useMemo(() => viewOf(picture), [picture]);
  const painter = useMemo(
    () => new Painter({ patterns, modPictures, skin: modPictures ? skin : undefined }),
    [patterns, modPictures, skin],
  );
  const { queue } = picture;
  const side = Math.round(Math.min(room.width / 4, room.height / 5));
  const [width, height] = [room.width - (queue.length > 0 ? side + GAP : 0), room.height];
  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    // Drawn large and shown small, as a cell takes whole pixels and a tiny one is all rim.
    const scale = Math.max(1, LEAST_PIXELS / (height * devicePixelRatio));
    const board = new BoardPicture(element, painter, { width: scale * width, height: scale * height });
    const draw = (): void => {
      const drawn = board.show(view, rowsToShow(view));
      const fit = Math.min(width / drawn.width, height / drawn.height);
      Object.assign(element.style, { width: `${fit * drawn.width}px`, height: `${fit * drawn.height}px` });
    };
    draw();
    return watchArt(draw);
  }, [view, painter, width, height]);
  return (
    <>
      <canvas ref={canvas} />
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
    </>
  );
}

interface Props {
  of: Subject;
  /** Without one, it is left out of what a screen reader says. */
  label?: string;
}

/** It fills the box that its styles give it, and is asked for once that is near the window. */
export function GamePicture({ of, label }: Props): JSX.Element {
  const box = useRef<HTMLSpanElement>(null);
  const [room, isSeen] = [useSize(box), useSeen(box)];
  const key = JSON.stringify(of);
  const [loaded, setLoaded] = useState<{ key: string; reply?: PictureReply }>();
  const reply = loaded?.key === key ? loaded.reply : undefined;
  useEffect(() => {
    if (!isSeen || reply) return;
    const controller = new AbortController();
    const { signal } = controller;
    // One that fails is asked for again when it next comes into the window.
    void loadPicture(of, signal)
      .catch(() => undefined)
      .then((answer) => signal.aborted || setLoaded({ key, reply: answer }));
    return () => controller.abort();
  }, [key, isSeen]);
  const state = loaded?.key !== key ? 'loading' : reply?.picture ? 'drawn' : 'none';
  const named = label && state === 'drawn' ? ({ role: 'img', 'aria-label': label } as const) : { 'aria-hidden': true };
  return (
    <span class="picture" ref={box} data-state={state} {...named}>
      {reply?.picture && room.width > 0 && <Drawn picture={reply.picture} skin={reply.skin} room={room} />}
      {state === 'none' && 'No picture'}
    </span>
  );
}
