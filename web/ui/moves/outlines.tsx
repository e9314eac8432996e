// Moves drawn over the board. They find the stage from outside, so that a plain game carries no code for them.
import { type JSX, type RefObject, render } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Point, Rules } from '../../../core/plugin-api.ts';
import { extentOf } from '../../draw/layout.ts';
import { isSideways, toScreen } from '../../draw/turn.ts';
import { borderOf } from './border.ts';

type Whose = 'bot' | 'played';

/** The bot's move has a solid line and rings, and the player's a dashed line and crosses. */
const SIGNS: Record<Whose, (cell: Point) => string> = {
  bot: ([x, y]) => `M${x + 0.24} ${y + 0.5}a.26 .26 0 0 0 .52 0a.26 .26 0 0 0 -.52 0`,
  played: ([x, y]) => `M${x + 0.36} ${y + 0.36}l.28 .28m0 -.28l-.28 .28`,
};

function Outline({ whose, cells }: { whose: Whose; cells: readonly Point[] }): JSX.Element {
  const [border, signs] = [borderOf(cells), cells.map(SIGNS[whose]).join('')];
  return (
    <g data-move={whose}>
      <path class="shadow" d={border + signs} />
      <path class="border" d={border} />
      <path d={signs} />
    </g>
  );
}

/** One cell, for a legend. */
export function OutlineSample({ whose }: { whose: Whose }): JSX.Element {
  return (
    <svg class="outline-sample" viewBox="-.2 -.2 1.4 1.4" aria-hidden="true">
      <Outline whose={whose} cells={[[0, 0]]} />
    </svg>
  );
}

interface Props {
  /** Holds the stage. */
  within: RefObject<HTMLElement>;
  rules: Rules;
  bot: readonly Point[];
  played?: readonly Point[];
}

function Picture({ board, rules, bot, played }: Omit<Props, 'within'> & { board: HTMLCanvasElement }): JSX.Element {
  const { width, fallsTowards } = rules;
  const rows = Math.round(width * (isSideways(fallsTowards) ? board.width / board.height : board.height / board.width));
  const onScreen = (cells: readonly Point[]): Point[] =>
    cells.filter(([, y]) => y < rows).map(([x, y]) => toScreen(fallsTowards, width, rows, x, y));
  return (
    <svg
      viewBox={`0 0 ${extentOf(rules, rows).join(' ')}`}
      style={{ width: board.style.width, height: board.style.height }}
      aria-hidden="true"
    >
      <Outline whose="bot" cells={onScreen(bot)} />
      {played && <Outline whose="played" cells={onScreen(played)} />}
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
