// A design in each of its orientations, as the engine works them out.
import type { JSX } from 'preact';
import type { Design } from '../../../../core/api/shop.ts';
import { boundsOf, checkDefinition } from '../../../../core/engine/shapes.ts';
import type { Point } from '../../../../core/plugin-api.ts';
import { isBlank } from './designs.ts';

const TURN_NAMES = ['At first', 'Turned right', 'Half turn', 'Turned left'];

function statesOf(design: Design): readonly (readonly Point[])[] {
  if (isBlank(design)) return TURN_NAMES.map(() => []);
  const { states } = checkDefinition({ id: 'design', shape: design.shape, pivot: design.pivot }, 'design');
  return design.rotatable ? states : states.map(() => states[0]);
}

interface PictureProps {
  design: Design;
  cells: readonly Point[];
  /** The points that must fit in the picture. */
  frame: readonly Point[];
  label: string;
  pivot?: Point;
}

function Picture({ design, cells, frame, label, pivot }: PictureProps): JSX.Element {
  const { left, right, bottom, top } = boundsOf(frame.length > 0 ? frame : [design.pivot]);
  const side = Math.max(right - left, top - bottom, 2) + 1.6;
  const viewBox = [(left + right - side) / 2, -(bottom + top + side) / 2, side, side].join(' ');
  return (
    <svg viewBox={viewBox} role="img" aria-label={label}>
      <g fill={design.color} stroke={design.edgeColor} stroke-width="0.14">
        {cells.map(([x, y]) => (
          <rect key={`${x} ${y}`} x={x - 0.41} y={-y - 0.41} width="0.82" height="0.82" rx="0.1" />
        ))}
      </g>
      {pivot && <circle cx={pivot[0]} cy={-pivot[1]} r="0.17" fill="#fff7ec" stroke="#100c0a" stroke-width="0.08" />}
    </svg>
  );
}

export function Thumbnail({ design }: { design: Design }): JSX.Element {
  const [cells] = statesOf(design);
  return <Picture design={design} cells={cells} frame={cells} label={design.name || 'Unnamed piece'} />;
}

/** All in one frame, so that a piece is seen to swing about its pivot. */
export function Turns({ design }: { design: Design }): JSX.Element {
  const states = statesOf(design);
  const pivot = design.rotatable ? design.pivot : undefined;
  return (
    <div class="turns">
      {states.map((cells, i) => (
        <figure key={TURN_NAMES[i]}>
          <Picture {...{ design, cells, pivot }} frame={states.flat()} label={`${cells.length} cells`} />
          <figcaption>{TURN_NAMES[i]}</figcaption>
        </figure>
      ))}
    </div>
  );
}
