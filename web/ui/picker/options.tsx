// The options of a stack's plugins.
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { DEFAULT_RULES } from '../../../core/engine/rules.ts';
import { checkDefinitions } from '../../../core/engine/shapes.ts';
import type { Json, Option } from '../../../core/plugin-api.ts';
import type { OptionValues } from '../../../core/stack/manifest.ts';
import { Painter } from '../../draw/painter.ts';
import { PiecePicture } from '../../draw/piece.tsx';
import { useSettings } from '../../settings/store.ts';
import { useAccount } from '../account/account.ts';
import { labelOf } from '../format.ts';
import { OptionField } from '../option-field.tsx';

const CELL = 10;
const MOST_PIECES = 40;
/** For a piece whose colour the game will choose. */
const UNPAINTED = '#b9a794';

/** A list of pieces as pictures, with a way to the piece designer, and its field folded away. */
function PieceList({
  label,
  value,
  children,
}: {
  label: string;
  value: Json;
  children: ComponentChildren;
}): JSX.Element {
  const { patterns, modPictures } = useSettings();
  const { site } = useAccount();
  const painter = useMemo(() => new Painter({ patterns, modPictures }), [patterns, modPictures]);
  const pieces = useMemo(
    () =>
      checkDefinitions(value, label).map(({ id, states: [points], color = UNPAINTED, edgeColor }) => ({
        id,
        rotation: 0,
        cells: points.map(([x, y]) => ({ x, y, color, edgeColor })),
      })),
    [value],
  );
  const room = { cell: CELL, width: 5 * CELL, height: 5 * CELL };
  return (
    <div class="piece-list">
      <span class="piece-set">
        {pieces.slice(0, MOST_PIECES).map((piece) => (
          <PiecePicture key={piece.id} {...{ piece, painter }} rules={DEFAULT_RULES} {...room} />
        ))}
        {pieces.length > MOST_PIECES && <span>+{pieces.length - MOST_PIECES}</span>}
      </span>
      {site && (
        <a class="button" href="studio?designer">
          Draw pieces of your own
        </a>
      )}
      <details>
        <summary>Edit “{label}” as text</summary>
        {children}
      </details>
    </div>
  );
}

interface Props {
  offered: [name: string, option: Option][];
  values: OptionValues;
  onChange(name: string, value: Json): void;
  onValidity(name: string, label: string, isValid: boolean): void;
}

export function Options({ offered, values, onChange, onValidity }: Props): JSX.Element {
  const fields = offered.map(([name, option]) => {
    const [label, value] = [option.label ?? labelOf(name), values[name]];
    const field = (
      <OptionField
        key={name}
        {...{ label, option, value }}
        onChange={(next) => onChange(name, next)}
        onValidity={(isValid) => onValidity(name, label, isValid)}
      />
    );
    return Array.isArray(value) ? (
      <PieceList key={name} {...{ label, value }}>
        {field}
      </PieceList>
    ) : (
      field
    );
  });
  return <>{fields}</>;
}
