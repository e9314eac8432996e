/** In units of fuel: one for each loop turn and each call in QuickJS's machine code. */
export const FUEL = {
  /** For one event, all plugins together, or for one plugin's top level. */
  event: 100_000_000,
  /** Added to the reserve by each frame of game time. */
  frame: 8_000_000,
  /** The most that the reserve holds once time has begun to pass. */
  reserve: 500_000_000,
  /** The reserve at the start, when a whole queue is dealt at once. */
  start: 1_600_000_000,
  /** What the host's share of an event or a request costs. */
  crossing: 500,
} as const;

/** Stored replays get this many times the budget, so that a later engine cannot break them. */
export const REPLAY_BUDGET = 4;

export interface SavedBudget {
  reserve: number;
  frame: number;
  spent: number;
}

/** Bounds one event, and the average over game time. It never looks at a clock. */
export class Budget {
  /** Since the game began. */
  spent = 0;
  private reserve: number;
  private frame = 0;

  constructor(private readonly scale: number) {
    this.reserve = FUEL.start * scale;
  }

  /** True when the reserve, and not the allowance for one event, is what bounds the next event. */
  get isLow(): boolean {
    return this.reserve < FUEL.event * this.scale;
  }

  /** The fuel for an event in `frame`. */
  allowance(frame: number): number {
    if (frame !== this.frame) {
      this.grant(frame - this.frame);
      this.frame = frame;
    }
    return Math.max(0, Math.min(this.reserve, FUEL.event * this.scale));
  }

  grant(frames: number): void {
    this.reserve = Math.min(FUEL.reserve * this.scale, this.reserve + frames * FUEL.frame * this.scale);
  }

  spend(fuel: number): void {
    this.reserve -= fuel;
    this.spent += fuel;
  }

  save(): SavedBudget {
    return { reserve: this.reserve, frame: this.frame, spent: this.spent };
  }

  restore(saved: SavedBudget): void {
    Object.assign(this, saved);
  }
}
