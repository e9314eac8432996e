import type { State } from '../../../core/engine/state.ts';
import { type PieceView, viewOfSet } from '../../../core/engine/view.ts';

/** Follows the set that a game deals, which a plugin may change at any time. */
export class SetWatch {
  private set: State['kinds']['set'] | undefined;
  private text = '';

  /** The set, unless it is what the last call found. */
  news(state: State): PieceView[] | undefined {
    if (state.kinds.set === this.set) return undefined;
    this.set = state.kinds.set;
    // Going back makes the same set anew.
    const pieces = viewOfSet(state);
    const before = this.text;
    this.text = JSON.stringify(pieces);
    return this.text === before ? undefined : pieces;
  }
}
