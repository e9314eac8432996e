// Painting the board: the brushes, and a pointer's strokes.
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Style } from '../../../core/engine/cells.ts';
import type { PieceView, View } from '../../../core/engine/view.ts';
import type { Point } from '../../../core/plugin-api.ts';
import type { Painter } from '../../draw/painter.ts';
import { PiecePicture } from '../../draw/piece.tsx';
import { DOUBLE_CLICK_MS } from '../double-click.ts';
import { lineOf } from './line.ts';

export interface Brush {
  name: string;
  /** null erases. */
  cell: Style | null;
}

export type Paint = (points: Point[], cell: Style | null, continued: boolean) => void;

export const GREY: Brush = { name: 'Grey', cell: { color: '#8a8f9c' } };
const ERASER: Brush = { name: 'Erase', cell: null };
const MOST_BRUSHES = 24;
const FAINTEST_SWATCH = 0.25;

/** All but a plugin's own data, which differs from cell to cell. */
function kindOf({ color, edgeColor, glyph, tag, fixed, opacity, fadeAfter, sprite }: Style): Style {
  return { color, edgeColor, glyph, tag, fixed, opacity, fadeAfter, sprite };
}

function keyOf(cell: Style | null | undefined): string {
  return cell ? JSON.stringify(kindOf(cell)) : '';
}

/** Every kind of cell that the game has shown, with its tag, so that its rules take a painted one for their own. */
function useBrushes(view: View, set: readonly PieceView[]): Brush[] {
  const seen = useMemo(() => new Map([ERASER, GREY].map((brush) => [keyOf(brush.cell), brush])), []);
  const add = (style: Style, name = [style.tag, style.glyph].join(' ').trim() || style.color): void => {
    const cell = kindOf(style);
    if (seen.size < MOST_BRUSHES && !seen.has(keyOf(cell))) seen.set(keyOf(cell), { name, cell });
  };
  const dealt = view.piece ? [view.piece, ...view.queue] : view.queue;
  const plain = dealt.some(({ cells }) => set.some((each) => keyOf(each.cells[0]) === keyOf(cells[0])));
  if (plain) for (const { id, cells } of set) add(cells[0], `Colour of ${id}`);
  for (const cell of [...dealt.flatMap(({ cells }) => cells), ...Object.values(view.styles)]) add(cell);
  return [...seen.values()];
}

/** A stroke erases if it begins on a cell that the brush would not change, or with the second button. A double click is one. */
export function useStrokes(
  view: View | undefined,
  brush: Brush,
  paint: Paint,
): (at: Point, event: PointerEvent) => void {
  const stroke = useRef<{ last: Point; cell: Style | null }>();
  const click = useRef<{ what: string; moment: number; cell: Style | null }>();
  useEffect(() => {
    const end = (): void => {
      stroke.current = undefined;
    };
    addEventListener('pointerup', end);
    return () => removeEventListener('pointerup', end);
  }, []);
  return (at, event) => {
    if (!view || !event.isPrimary) return;
    if (event.type === 'pointerdown') {
      const what = `${at} ${event.button} ${keyOf(brush.cell)}`;
      const first = click.current;
      if (first?.what === what && event.timeStamp - first.moment < DOUBLE_CLICK_MS) {
        stroke.current = { last: at, cell: first.cell };
        return;
      }
      const under = view.styles[view.cells[at[1] * view.rules.width + at[0]]];
      const cell = event.button === 2 || keyOf(under) === keyOf(brush.cell) ? null : brush.cell;
      stroke.current = { last: at, cell };
      click.current = { what, moment: event.timeStamp, cell };
      paint([at], cell, false);
    } else if (stroke.current) {
      const points = lineOf(stroke.current.last, at);
      stroke.current.last = at;
      if (points.length === 0) return;
      click.current = undefined;
      paint(points, stroke.current.cell, true);
    }
  };
}

interface Props {
  view: View;
  set: readonly PieceView[];
  painter: Painter;
  brush: Brush;
  onBrush(brush: Brush): void;
  paint: Paint;
}

export function Brushes({ view, set, painter, brush, onBrush, paint }: Props): JSX.Element {
  const { rules } = view;
  const paintTyped = (event: SubmitEvent): void => {
    event.preventDefault();
    const [x, y] = [...new FormData(event.target as HTMLFormElement).values()].map((value) => Number(value) - 1);
    paint([[x, y]], brush.cell, false);
  };
  return (
    <>
      <div class="swatches" data-rapid>
        {useBrushes(view, set).map((each) => (
          <button
            type="button"
            key={keyOf(each.cell)}
            aria-label={each.name}
            title={each.name}
            aria-pressed={keyOf(each.cell) === keyOf(brush.cell)}
            onClick={() => onBrush(each)}
          >
            {each.cell ? (
              <PiecePicture
                piece={{
                  id: each.name,
                  rotation: 0,
                  cells: [{ ...each.cell, opacity: Math.max(FAINTEST_SWATCH, each.cell.opacity ?? 1), x: 0, y: 0 }],
                }}
                {...{ rules, painter, cell: 22, width: 22, height: 22 }}
              />
            ) : (
              '×'
            )}
          </button>
        ))}
      </div>
      <details>
        <summary>Paint without a pointer</summary>
        <form class="line" onSubmit={paintTyped}>
          <label>
            Column <input name="x" type="number" required min={1} max={rules.width} defaultValue="1" />
          </label>
          <label>
            Row <input name="y" type="number" required min={1} max={rules.height} defaultValue="1" />
          </label>
          <button type="submit">Paint</button>
        </form>
      </details>
    </>
  );
}
