// A trail or a flash must not give away a cell that is not drawn.
import type { Effect } from '../../core/engine/effects.ts';
import type { View } from '../../core/engine/view.ts';
import { presenceOf } from './opacity.ts';

/** undefined where there is no cell. */
function isHiddenAt({ cells, styles, rules }: View, x: number, y: number): boolean | undefined {
  const style = styles[cells[y * rules.width + x]];
  return style && presenceOf(style) === 0;
}

/** What may be shown of an effect that happened between two views. */
export function seenPartOf(effect: Effect, before: View, view: View): Effect | undefined {
  const wasPieceHidden = (): boolean =>
    (before.piece ?? before.queue[0])?.cells.some((cell) => presenceOf(cell) === 0) ?? false;
  if (effect.type === 'hardDrop' || effect.type === 'lock')
    return wasPieceHidden() || effect.cells.some(([x, y]) => isHiddenAt(view, x, y)) ? undefined : effect;
  if (effect.type !== 'score') return effect;
  const inPiece = wasPieceHidden();
  return { ...effect, removed: effect.removed.filter(({ x, y }) => !(isHiddenAt(before, x, y) ?? inPiece)) };
}
