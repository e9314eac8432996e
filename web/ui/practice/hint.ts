// The bot's advice for one move, and how long it stays true.
import type { Advice } from '../../../core/bot/advice.ts';
import type { View } from '../../../core/engine/view.ts';
import type { Update } from '../../game/worker/game.ts';
import { type Spot, spotsOf } from '../moves/spots.ts';
import { describeActions } from '../moves/words.ts';

const STEERING = ['left', 'right', 'softDrop', 'hardDrop', 'rotateCw', 'rotateCcw', 'rotate180'];

export class Hint {
  readonly spots: Spot[];
  /** How many of the advised actions have been pressed. */
  private pressed = 0;

  /** `view` is the game as the bot saw it. */
  constructor(
    readonly advice: Advice | null,
    private readonly view: View,
  ) {
    this.spots = advice ? spotsOf(advice, view) : [];
  }

  get words(): string {
    const { advice, view } = this;
    if (!advice) return 'The bot would wait.';
    if (advice.choice !== null) return `Choose “${advice.choice}”.`;
    const keys = describeActions(advice, view);
    if (!this.placesPiece) return `Press ${keys}.`;
    const place =
      this.pressed < advice.actions.length ? `Press ${keys}, then place as marked.` : 'Place the piece as marked.';
    return advice.last ? `${place} Press ${describeActions({ actions: [advice.last] }, view)} before the drop.` : place;
  }

  /** Hears a key go down. False once the player has made the move, or begun another. */
  follow(action: string): boolean {
    const actions = this.advice?.actions ?? [];
    if (action !== actions[this.pressed]) return this.placesPiece && STEERING.includes(action);
    this.pressed++;
    return this.placesPiece || this.pressed < actions.length;
  }

  outlasts({ view, effects }: Update): boolean {
    if (view.result || effects.some(({ type }) => type === 'lock' || type === 'choose')) return false;
    // Advice to wait holds for no longer than the pause.
    if (!this.advice && view.frame !== this.view.frame) return false;
    // A part of a view that has not changed is the same object.
    return view.cells === this.view.cells && view.menu === this.view.menu;
  }

  private get placesPiece(): boolean {
    const { advice, view } = this;
    return view.piece !== null && advice !== null && advice.choice === null && advice.cells.length > 0;
  }
}
