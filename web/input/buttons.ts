import type { HeldKey } from '../game/early-keys.ts';

export type Send = (action: string, down: boolean, moment: number) => void;

export interface Press {
  /** The code of a key or of a gamepad's control, or a name for a finger. */
  source: string;
  action?: string;
  /** The keyboard's own, of a key that is held. */
  repeat?: boolean;
}

/** Returns true if it takes the press, which the game then never hears of. */
export type Divert = (press: Press) => boolean;

/** Joins keys, gamepads and fingers into presses and releases. A release undoes what its own press did. */
export class Buttons {
  divert: Divert | undefined;
  private readonly held = new Map<string, HeldKey>();

  constructor(private readonly send: Send) {}

  press(source: string, action: string, moment: number): void {
    if (this.held.has(source) || this.divert?.({ source, action })) return;
    // A second key for one action is a fresh press.
    if (this.isDown(action)) this.send(action, false, moment);
    this.adopt(source, action, moment);
    this.send(action, true, moment);
  }

  /** Takes note of a press that was not heard, so that its release is. */
  adopt(source: string, action: string, since: number): void {
    if (!this.held.has(source)) this.held.set(source, { action, since });
  }

  heldKeys(): HeldKey[] {
    return [...this.held.values()];
  }

  release(source: string, moment: number): void {
    const action = this.held.get(source)?.action;
    this.held.delete(source);
    if (action !== undefined && !this.isDown(action)) this.send(action, false, moment);
  }

  tap(action: string, moment: number): void {
    this.press('tap', action, moment);
    this.release('tap', moment);
  }

  releaseAll(moment: number): void {
    for (const source of [...this.held.keys()]) this.release(source, moment);
  }

  private isDown(action: string): boolean {
    return this.heldKeys().some((key) => key.action === action);
  }
}
