// The five by five grid on which a piece is drawn.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Design } from '../../../../core/api/shop.ts';
import type { Point } from '../../../../core/plugin-api.ts';
import { isFilled, SIDE, withCell } from './designs.ts';

function lattice(count: number, offset: number): Point[] {
  return Array.from({ length: count * count }, (_, i) => [
    (i % count) + offset,
    count - 1 - Math.floor(i / count) + offset,
  ]);
}

const CELLS = lattice(SIDE, 0);
/** The middle of a cell, or a corner where four meet: about any other point a turn would leave the grid. */
const PIVOTS = [...CELLS, ...lattice(SIDE - 1, 0.5)];

function placeOf([x, y]: Point): JSX.CSSProperties {
  return { left: `${(100 * (x + 0.5)) / SIDE}%`, bottom: `${(100 * (y + 0.5)) / SIDE}%` };
}

interface Props {
  design: Design;
  tool: 'cells' | 'pivot';
  onChange(change: (design: Design) => Design): void;
}

export function Grid({ design, tool, onChange }: Props): JSX.Element {
  /** Whether the stroke under way fills or empties. */
  const filling = useRef<boolean>();
  const stroke = (event: PointerEvent): void => {
    if (tool !== 'cells' || event.buttons !== 1) {
      filling.current = undefined;
      return;
    }
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const x = Math.floor((SIDE * (event.clientX - box.left)) / box.width);
    const y = Math.floor((SIDE * (box.bottom - event.clientY)) / box.height);
    if (Math.min(x, y) < 0 || Math.max(x, y) >= SIDE) return;
    if (event.type === 'pointerdown') filling.current = !isFilled(design, [x, y]);
    const filled = filling.current;
    if (filled !== undefined && filled !== isFilled(design, [x, y])) onChange((now) => withCell(now, [x, y], filled));
  };
  return (
    <div
      class="design-grid"
      data-rapid
      style={{ '--inner': design.color, '--edge': design.edgeColor }}
      onPointerDown={stroke}
      onPointerMove={stroke}
    >
      {CELLS.map((cell) => (
        <button
          type="button"
          class="design-cell"
          key={String(cell)}
          aria-label={`Cell ${cell.join(', ')}`}
          aria-pressed={isFilled(design, cell)}
          inert={tool !== 'cells'}
          // A pointer has painted already; a key's click has no `detail`.
          onClick={({ detail }) => detail === 0 && onChange((now) => withCell(now, cell, !isFilled(now, cell)))}
        />
      ))}
      {tool === 'cells' && design.rotatable && <span class="pivot" style={placeOf(design.pivot)} />}
      {tool === 'pivot' &&
        PIVOTS.map(([x, y]) => (
          <button
            type="button"
            class="pivot-place"
            key={`${x} ${y}`}
            style={placeOf([x, y])}
            aria-label={`Pivot ${x}, ${y}`}
            aria-pressed={x === design.pivot[0] && y === design.pivot[1]}
            onClick={() => onChange((now) => ({ ...now, pivot: [x, y] }))}
          />
        ))}
    </div>
  );
}
