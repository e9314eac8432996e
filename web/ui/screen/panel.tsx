// A panel beside the board, on which plugins draw.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Layer } from '../../../core/engine/drawings.ts';
import type { View } from '../../../core/engine/view.ts';
import type { Point } from '../../../core/plugin-api.ts';
import { Layout, type Room } from '../../draw/layout.ts';
import { artArrivals, lazyArt, type PlacePicture } from '../../draw/lazy-art.ts';
import { sizeCanvas } from '../../draw/piece.tsx';
import { useSize } from '../../draw/size.ts';
import type { Showable } from '../../game/client.ts';
import { hasMotion, useSettings } from '../../settings/store.ts';
import { useEachFrame } from '../game-hooks.ts';

type Side = 'left' | 'right';

/** In cells. */
const WIDTH = 6;
const GAP = 0.4;
/** The share of its size that the board keeps, before the panels shrink. */
const BOARD_KEEPS = 0.85;
const LEAST_SCALE = { tall: 0.6, wide: 0.35 };

/** Rectangles that all lie within a cell of the board, as a meter does, need only a strip of the panel. */
function widthOf({ place, drawings }: Layer): number {
  let width = 0.25;
  for (const drawing of drawings) {
    if (!('rect' in drawing)) return WIDTH;
    const [x, , across] = drawing.rect;
    width = Math.max(width, ...[x, x + across].map((edge) => (place === 'left' ? WIDTH - edge : edge)));
    if (width > 1) return WIDTH;
  }
  return Math.ceil(4 * width) / 4;
}

export interface Fit {
  side: Side;
  /** In the panel's own cells. */
  width: number;
  scale: number;
  /** What it takes beside the board, in the board's cells. None, if it lies among the trays for want of room. */
  cells: number;
}

/** A panel keeps its room once it has been seen, so that the board does not move as layers come and go. */
export class Panels {
  private readonly widths = new Map<Side, number>();
  private seen: View['layers'] | undefined;

  /** The answer changes when the panels do. */
  follow({ layers }: View): string {
    for (const layer of layers === this.seen ? [] : layers) {
      const { place } = layer;
      if (place === 'left' || place === 'right')
        this.widths.set(place, Math.max(this.widths.get(place) ?? 0, widthOf(layer)));
    }
    this.seen = layers;
    return String([...this.widths]);
  }

  /** `room` is for the board and the panels. */
  fit(room: Room, [across, down]: Point, height: number, shape: keyof typeof LEAST_SCALE): Fit[] {
    const count = [...this.widths.values()].filter((width) => width === WIDTH).length;
    const cell = BOARD_KEEPS * Math.min(room.width / across, room.height / down, 56);
    const fitting = ((room.width / cell - across) / count - GAP) / WIDTH;
    return [...this.widths].map(([side, width]) => {
      const isStrip = width < WIDTH;
      if (!isStrip && !(fitting >= LEAST_SCALE.tall) && shape === 'tall') return { side, width, scale: 0, cells: 0 };
      const scale = Math.min(1, down / height, isStrip ? 1 : Math.max(LEAST_SCALE.wide, fitting || 0));
      return { side, width, scale, cells: width * scale + (isStrip ? GAP / 2 : GAP) };
    });
  }
}

interface Props {
  game: Showable & { readonly view: View };
  fit: Fit;
  /** The board's, for a panel that stands on the same floor. */
  board: { readonly current: Layout | undefined };
}

export function Panel({ game, fit: { side, width, scale, cells }, board }: Props): JSX.Element {
  const { modPictures } = useSettings();
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useSize(box);
  const { height } = game.view.rules;
  useEachFrame(game, () => {
    const element = canvas.current as HTMLCanvasElement;
    const layout = new Layout({ width, height, fallsTowards: 'down' }, height, room);
    if (side === 'left') layout.matrix[4] -= (WIDTH - width) * layout.size;
    const context = sizeCanvas(element, Math.floor(layout.width), layout.height);
    let picture: PlacePicture | undefined;
    element.oncontextrestored = () => {
      picture = undefined;
    };
    return (_, now) => {
      const art = lazyArt();
      if (art) picture ??= new art.PlacePicture(side, modPictures);
      const floor = cells > 0 && board.current ? board.current.height / devicePixelRatio : room.height;
      const top = `${Math.round(floor * devicePixelRatio - layout.height) / devicePixelRatio}px`;
      if (element.style.top !== top) element.style.top = top;
      element.toggleAttribute('hidden', !game.view.layers.some(({ place }) => place === side));
      if (!picture?.update(game.view, layout, now, hasMotion(), artArrivals())) return;
      context.clearRect(0, 0, layout.width, layout.height);
      picture.draw(context);
    };
  }, [room, width, height, cells, modPictures, devicePixelRatio]);
  return (
    <div
      class="side-panel"
      data-side={side}
      data-tucked={cells === 0 || undefined}
      style={{ '--panel': width * scale }}
      ref={box}
    >
      <canvas ref={canvas} role="img" aria-label={`The ${side} panel`} />
    </div>
  );
}
