// Moves drawn over the board. They find the stage from outside, so that a plain game carries no code for them.
import { type JSX, type RefObject, render } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Point, Rules } from '../../../core/plugin-api.ts';
import { extentOf } from '../../draw/layout.ts';
import { inkOn } from '../../draw/painter.ts';
import { isSideways, toScreen } from '../../draw/turn.ts';
import { borderOf } from './border.ts';
import type { Spot } from './spots.ts';

type Whose = 'bot' | 'played';

/** In CSS pixels. In a smaller cell a sign is only a smudge. */
const LEAST_SIGNED_CELL = 10;

/** Side by side, the bot's move has a solid line and rings, and the player's a dashed line and crosses. */
const SIGNS: Record<Whose, (cell: Point) => string> = {
  bot: ([x, y]) => `M${x + 0.24} ${y + 0.5}a.26 .26 0 0 0 .52 0a.26 .26 0 0 0 -.52 0`,
  played: ([x, y]) => `M${x + 0.36} ${y + 0.36}l.28 .28m0 -.28l-.28 .28`,
};

function Outline({ whose, cells, signed }: { whose: Whose; cells: readonly Point[]; signed: boolean }): JSX.Element {
  const [border, signs] = [borderOf(cells), signed ? cells.map(SIGNS[whose]).join('') : ''];
  return (
    <g data-move={whose}>
      <path class="tint" d={cells.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join('')} />
      <path class="shadow" d={border + signs} />
      <path class="border" d={border} />
      <path d={signs} />
    </g>
  );
}

function Swatch({ at: [x, y], style }: Spot): JSX.Element | null {
  if (!style) return null;
  return (
    <g class="swatch" transform={`translate(${x + 0.5} ${y + 0.5})`}>
      <circle r="0.26" fill={style.color} />
      <text transform="scale(.02)" fill={inkOn(style.color)}>
        {style.glyph}
      </text>
    </g>
  );
}

/** One cell, for a legend. */
export function OutlineSample({ whose }: { whose: Whose }): JSX.Element {
  return (
    <svg class="outline-sample" viewBox="-.2 -.2 1.4 1.4" aria-hidden="true">
      <Outline whose={whose} cells={[[0, 0]]} signed />
    </svg>
  );
}

interface Props {
  /** Holds the stage. */
  within: RefObject<HTMLElement>;
  rules: Rules;
  bot: readonly Spot[];
  played?: readonly Point[];
}

function Picture({ board, rules, bot, played }: Omit<Props, 'within'> & { board: HTMLCanvasElement }): JSX.Element {
  const { width, fallsTowards } = rules;
  const rows = Math.round(width * (isSideways(fallsTowards) ? board.width / board.height : board.height / board.width));
  const onScreen = ([x, y]: Point): Point => toScreen(fallsTowards, width, rows, x, y);
  const spots = bot.filter(({ at }) => at[1] < rows).map(({ at, style }) => ({ at: onScreen(at), style }));
  const [across, down] = extentOf(rules, rows);
  const cell = board.clientWidth / across;
  const signed = played !== undefined && played.length > 0 && cell >= LEAST_SIGNED_CELL;
  return (
    <svg
      viewBox={`0 0 ${across} ${down}`}
      style={{ width: board.style.width, height: board.style.height, '--pixel': `${1 / cell}px` }}
      aria-hidden="true"
    >
      <Outline whose="bot" cells={spots.map(({ at }) => at)} signed={signed} />
      {spots.map((spot) => (
        <Swatch key={String(spot.at)} {...spot} />
      ))}
      {played && <Outline whose="played" cells={played.filter(([, y]) => y < rows).map(onScreen)} signed={signed} />}
    </svg>
  );
}

export function MoveOutlines({ within, rules, bot, played }: Props): null {
  useLayoutEffect(() => {
    const board = within.current?.querySelector<HTMLCanvasElement>('.well canvas');
    const glass = within.current?.querySelector('.glass');
    if (!board || !glass) return;
    const layer = glass.appendChild(document.createElement('div'));
    layer.className = 'outlines';
    const observer = new ResizeObserver(() => render(<Picture {...{ board, rules, bot, played }} />, layer));
    observer.observe(board);
    return () => {
      observer.disconnect();
      layer.remove();
    };
  }, [rules, bot, played]);
  return null;
}
