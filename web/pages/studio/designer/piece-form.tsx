// Everything about one piece.
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Design } from '../../../../core/api/shop.ts';
import { edgeFor, isBlank, LONGEST_NAME } from './designs.ts';
import { Grid } from './grid.tsx';
import { KeepInShop } from './keep.tsx';
import { Turns } from './turns.tsx';

interface Props {
  design: Design;
  onChange(change: (design: Design) => Design): void;
  /** Buttons, under the fields. */
  children: ComponentChildren;
}

const HINTS = {
  cells: 'Click or drag to fill cells, and again to empty them.',
  pivot: 'Choose the point that the piece turns about.',
};

export function PieceForm({ design, onChange, children }: Props): JSX.Element {
  const [chosen, setTool] = useState<'cells' | 'pivot'>('cells');
  const tool = design.rotatable ? chosen : 'cells';
  const set = (fields: Partial<Design>): void => onChange((now) => ({ ...now, ...fields }));
  // The edge follows the inside until it is given a colour of its own.
  const setColor = (color: string): void =>
    set(design.edgeColor === edgeFor(design.color) ? { color, edgeColor: edgeFor(color) } : { color });
  return (
    <div class="piece-form">
      <div>
        <span class="modes">
          <button type="button" aria-pressed={tool === 'cells'} onClick={() => setTool('cells')}>
            Paint cells
          </button>
          <button
            type="button"
            aria-pressed={tool === 'pivot'}
            disabled={!design.rotatable}
            onClick={() => setTool('pivot')}
          >
            Set the pivot
          </button>
        </span>
        <Grid design={design} tool={tool} onChange={onChange} />
        <p class="muted">{isBlank(design) ? 'This piece has no cells yet, so it is not dealt.' : HINTS[tool]}</p>
      </div>
      <div>
        <label class="design-field">
          Name
          <input
            type="text"
            maxLength={LONGEST_NAME}
            value={design.name}
            onInput={(event) => set({ name: event.currentTarget.value })}
          />
        </label>
        <label class="design-field">
          Inner colour
          <input type="color" value={design.color} onInput={(event) => setColor(event.currentTarget.value)} />
        </label>
        <label class="design-field">
          Edge colour
          <input
            type="color"
            value={design.edgeColor}
            onInput={(event) => set({ edgeColor: event.currentTarget.value })}
          />
        </label>
        <label class="design-field">
          Rotatable
          <input
            type="checkbox"
            checked={design.rotatable}
            onChange={(event) => set({ rotatable: event.currentTarget.checked })}
          />
        </label>
        <Turns design={design} />
        <div class="row">{children}</div>
        <KeepInShop design={design} />
      </div>
    </div>
  );
}
