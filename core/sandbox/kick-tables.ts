// Reading a plugin's `kicks`, which the host and the guest must do alike.
import type { KickTable } from '../plugin-api.ts';

/** `span` is the number of columns that the piece sweeps as it turns. */
export function tableFor<Table extends Omit<KickTable, 'turns'>>(
  tables: readonly Table[],
  id: string,
  span: number,
  cellSize: number,
): Table | undefined {
  return tables.find(({ pieces, minSpan = 0 }) => span >= minSpan * cellSize && (!pieces || pieces.includes(id)));
}

/** Each turn's key in a table, at the place that `turnIndex` gives. */
export const TURN_NAMES = Array.from({ length: 16 }, (_, index) => `${index >> 2}>${index & 3}` as const);

export function turnIndex(rotation: number, turn: number): number {
  return 4 * (rotation & 3) + ((rotation + turn) & 3);
}
