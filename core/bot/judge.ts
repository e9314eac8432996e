// How good a board is to go on from, under what the bot has learnt of the game. Lower is better.
import type { Board } from '../engine/board.ts';
import { INSTANT_GRAVITY } from '../engine/falling.ts';
import { type Dealt, orientationOf, type Placed, place } from '../engine/pieces.ts';
import type { State } from '../engine/state.ts';
import { chainInWaiting, chainWorth, colorCost } from './color-cost.ts';
import { type Clears, FIXED, goesByColor, INERT, Model } from './model.ts';
import { rowCost } from './row-cost.ts';
import { cellsInUse } from './study.ts';

/** About the cost of one covered cell. */
export const HOLE = 90;
const WEIGHTS = { landingHeight: 12.63, clearedRow: -12, removedCell: -4, pendingCell: -12, danger: 25 };
/** It saves up for a big clear while the stack is below this share of the board's height. */
const ROOM_TO_BUILD = 0.5;
/** The same at instant gravity. */
const ROOM_AT_SPEED = 0.35;
/** Above this share it guesses a piece further ahead. */
const TROUBLE = 0.35;

/** The clears that pay more than their cells would one at a time. 'well' is so many rows that it keeps a column open. */
export type Prize = 'rows' | 'well' | 'chains' | null;

export class Judge {
  /** What it is saving up for in this move. */
  building: Prize = null;
  /** How much a gain counts in this move: less when the stack is high. */
  boldness = 1;
  inTrouble = false;
  /** What clearing one row, two and so on is expected to gain. */
  rowGains: readonly number[] = [];
  /** Of the last board or guess: the cells that are filled, and those that the model cleared. */
  filled = 0;
  cleared = 0;
  /** How many cells it has looked at. */
  work = 0;
  private readonly colors = new Map<string, number>();
  private readonly base: Model;
  private readonly trial: Model;
  private readonly scratch: Model;
  private rules!: State['rules'];
  private hasPieces = true;
  private fullness = 0;

  constructor(readonly clears: Clears) {
    [this.base, this.trial, this.scratch] = [0, 1, 2].map(() => new Model(clears, this.colors));
  }

  /** Call it before each move, so that all the boards of one search are judged alike. */
  look(state: State, prize: Prize, mustBuild: boolean): void {
    const { rules, board } = state;
    this.rules = rules;
    this.hasPieces = state.kinds.set.length > 0;
    for (const { color } of goesByColor(this.clears) ? cellsInUse(state) : [])
      if (!this.colors.has(color) && this.colors.size < INERT - 1) this.colors.set(color, this.colors.size + 1);
    const { top, heights, cells } = this.base.read(board);
    const filled = this.base.measure();
    const holes = heights.reduce((sum, height) => sum + height, 0) - filled;
    const height = top / rules.height;
    const room = rules.gravity >= INSTANT_GRAVITY ? ROOM_AT_SPEED : ROOM_TO_BUILD;
    const mayBuild = prize !== 'chains' ? height <= room && holes === 0 : !cells.some((cell) => cell >= FIXED);
    this.building = (mayBuild || mustBuild) && this.hasPieces ? prize : null;
    this.fullness = filled / (rules.width * rules.height);
    this.inTrouble = this.hasPieces && height >= TROUBLE && this.building === null;
    this.boldness = this.building === 'chains' ? 0.2 : this.building ? 1 : Math.max(0.15, 1 - 1.2 * height);
  }

  /** Of a real board, which later guesses start from. */
  cost(board: Board): number {
    const { base } = this;
    this.cleared = base.read(board).resolve();
    const cost = this.costOf(base) + WEIGHTS.pendingCell * this.cleared;
    return this.building === 'chains' ? cost - chainInWaiting(base, this.scratch, this.rules.height) : cost;
  }

  /** Sets the board that guesses start from. */
  from(board: Board): void {
    this.base.read(board).measure();
  }

  /** The cost that locking `piece` would probably lead to. */
  guess(piece: Placed): number {
    const { trial } = this;
    const { bottom, top } = orientationOf(piece);
    this.cleared = trial.copy(this.base).put(piece).resolve();
    const own = this.costOfMove(piece.y + (bottom + top) / 2, this.cleared, trial.chain);
    const gain = this.cleared > 0 ? (this.rowGains[this.cleared / trial.width / this.rules.cellSize - 1] ?? 0) : 0;
    const cost = own - this.boldness * gain + this.costOf(trial);
    return this.building === 'chains' ? cost - chainInWaiting(trial, this.scratch, this.rules.height) : cost;
  }

  /** The part of a move's cost that no later one changes. `height` is where the piece came to lie. */
  costOfMove(height: number, removed: number, chain: number): number {
    const { width, cellSize } = this.rules;
    if (!this.hasPieces && !goesByColor(this.clears)) return 0;
    if (this.clears.rows) return WEIGHTS.landingHeight * height + (WEIGHTS.clearedRow * removed) / width;
    const landing = goesByColor(this.clears) ? 0 : WEIGHTS.landingHeight * height;
    // A chain is worth more in hand while there is room to lengthen it.
    const fired = this.building === 'chains' && chain > 0 ? chainWorth(chain) * (1.8 * this.fullness - 0.1) : 0;
    return landing + (WEIGHTS.removedCell * removed) / cellSize ** 2 - fired;
  }

  /** After `cost`: the best guess for a straight drop of any of these, whether or not it could get there. */
  costAhead(pieces: readonly Dealt[]): number {
    const { heights, width, height } = this.base;
    let least = 1e5;
    for (const dealt of pieces) {
      const { states, definition } = dealt.kind;
      for (const [rotation, { left, right, top, flat }] of states.entries()) {
        if (rotation > 0 && definition.rotatable === false) break;
        for (let x = -left; x + right < width; x++) {
          let y = -Infinity;
          for (let i = 0; i < flat.length; i += 2) y = Math.max(y, heights[x + flat[i]] - flat[i + 1]);
          if (y + top < height) least = Math.min(least, this.guess(place(dealt, x, y, rotation, 0)));
        }
      }
    }
    return least;
  }

  /** After `from`: true if a covered cell can be entered from the side only by a piece that is still falling. */
  hasLedge(): boolean {
    const { cells, width, heights } = this.base;
    return heights.some((height, x) => {
      const lowestBeside = Math.min(heights[x - 1] ?? Infinity, heights[x + 1] ?? Infinity);
      for (let y = lowestBeside + 1; y < height; y++) if (cells[y * width + x] === 0) return true;
      return false;
    });
  }

  private costOf(model: Model): number {
    const { clears, rules } = this;
    const { cellSize, height, gravity } = rules;
    this.filled = model.measure();
    this.work += model.top * model.width;
    const byColor = goesByColor(clears) && !clears.rows;
    // Nothing says that such a game wants a tidy stack. Fewer cells only break a tie.
    if (!byColor && !this.hasPieces) return this.filled / 100;
    let danger = 0;
    for (const each of model.heights) danger += Math.max(0, (each - height) / cellSize + 4) ** 2 / cellSize;
    const shape = byColor
      ? colorCost(model, clears, cellSize)
      : rowCost(model, this.building === 'well', gravity >= INSTANT_GRAVITY);
    return shape + WEIGHTS.danger * danger;
  }
}
