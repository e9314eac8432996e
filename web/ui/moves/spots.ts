import type { Advice } from '../../../core/bot/advice.ts';
import type { Style } from '../../../core/engine/cells.ts';
import type { PieceView, View } from '../../../core/engine/view.ts';
import type { Point } from '../../../core/plugin-api.ts';

/** A cell of the bot's move. */
export interface Spot {
  at: Point;
  /** What belongs there, if the piece's cells differ and so its outline does not say which way round it goes. */
  style?: Style;
}

/** Unknown after a plugin's own action, which may change the piece. */
function pieceToPlace({ actions }: Advice, { piece, held, queue }: View): PieceView | null | undefined {
  if (actions.length === 0) return piece;
  return actions.join() === 'hold' ? (held ?? queue[0]) : undefined;
}

/** `view` is the game as the bot saw it. The advice lists its cells in the piece's own order. */
export function spotsOf(advice: Advice, view: View): Spot[] {
  const styles = pieceToPlace(advice, view)?.cells ?? [];
  const isMixed = new Set(styles.map(({ color, glyph }) => `${color} ${glyph}`)).size > 1;
  const hasStyles = isMixed && styles.length === advice.cells.length;
  return advice.cells.map((at, i) => (hasStyles ? { at, style: styles[i] } : { at }));
}
