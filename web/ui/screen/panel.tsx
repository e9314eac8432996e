// A panel beside the board, on which plugins draw.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { View } from '../../../core/engine/view.ts';
import { Layout, type Room } from '../../draw/layout.ts';
import { artArrivals, lazyArt, type PlacePicture } from '../../draw/lazy-art.ts';
import { sizeCanvas } from '../../draw/piece.tsx';
import { useSize } from '../../draw/size.ts';
import type { Showable } from '../../game/client.ts';
import { hasMotion, useSettings } from '../../settings/store.ts';
import { useEachFrame } from '../game-hooks.ts';

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];

/** In cells. */
const WIDTH = 6;
const GAP = 0.4;
/** The share of its size that the board keeps, before the panels shrink. */
const BOARD_KEEPS = 0.85;
const LEAST_SCALE = { tall: 0.6, wide: 0.35 };

/**
 * The panels' scale, and the cells that each takes beside the board. `room` is for the board and the panels.
 * A tall board with too little has them among its trays instead, and they take none.
 */
export function fitPanels(
  count: number,
  room: Room,
  [across, down]: readonly [number, number],
  height: number,
  shape: keyof typeof LEAST_SCALE,
): { scale: number; cells: number } {
  const cell = BOARD_KEEPS * Math.min(room.width / across, room.height / down, 56);
  const fitting = ((room.width / cell - across) / count - GAP) / WIDTH;
  if (!(fitting >= LEAST_SCALE.tall) && shape === 'tall') return { scale: 0, cells: 0 };
  const scale = Math.min(1, down / height, Math.max(LEAST_SCALE.wide, fitting || 0));
  return { scale, cells: WIDTH * scale + GAP };
}

interface Props {
  game: Showable & { readonly view: View };
  side: Side;
  /** The board's, for a panel that stands on the same floor. */
  board?: { readonly current: Layout | undefined };
}

export function Panel({ game, side, board }: Props): JSX.Element {
  const { modPictures } = useSettings();
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useSize(box);
  const { height } = game.view.rules;
  useEachFrame(game, () => {
    const element = canvas.current as HTMLCanvasElement;
    const layout = new Layout({ width: WIDTH, height, fallsTowards: 'down' }, height, room);
    const context = sizeCanvas(element, layout.width, layout.height);
    let picture: PlacePicture | undefined;
    element.oncontextrestored = () => {
      picture = undefined;
    };
    return (_, now) => {
      const art = lazyArt();
      if (art) picture ??= new art.PlacePicture(side, modPictures);
      const floor = board?.current ? board.current.height / devicePixelRatio : room.height;
      const top = `${Math.round(floor * devicePixelRatio - layout.height) / devicePixelRatio}px`;
      if (element.style.top !== top) element.style.top = top;
      element.toggleAttribute('hidden', !game.view.layers.some(({ place }) => place === side));
      if (!picture?.update(game.view, layout, now, hasMotion(), artArrivals())) return;
      context.clearRect(0, 0, layout.width, layout.height);
      picture.draw(context);
    };
  }, [room, height, board, modPictures, devicePixelRatio]);
  return (
    <div class="side-panel" data-side={side} ref={box}>
      <canvas ref={canvas} role="img" aria-label={`The ${side} panel`} />
    </div>
  );
}
