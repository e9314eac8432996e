import { PluginFault, Refusal } from '../errors.ts';
import type { Json } from '../plugin-api.ts';
import { arrange, type Position } from './arrange.ts';
import { press, release, runClock } from './controls.ts';
import { fallFrame } from './falling.ts';
import { skipIdleFrames } from './idle.ts';
import { answer, checkAnswer, waitInRoom } from './menus.ts';
import { proceed } from './proceed.ts';
import { refill } from './queue.ts';
import { tellOfSize } from './size.ts';
import { FRAMES, FramePart, type Result, type State, SUBFRAMES } from './state.ts';
import { countShift } from './strict-controls.ts';

function checkPiecesFit({ kinds, board, rules }: State): void {
  for (const { id, states } of kinds.set) {
    const { left, right, bottom, top } = states[0];
    if (right - left >= board.width) {
      throw new Refusal(
        'does-not-fit',
        { what: 'piece', piece: id, width: right - left + 1 },
        `Piece "${id}" is ${right - left + 1} cells wide and does not fit a board ${board.width} wide.`,
      );
    }
    if (top - bottom >= board.height) {
      throw new Refusal(
        'does-not-fit',
        { what: 'piece', piece: id, height: top - bottom + 1 },
        `Piece "${id}" is ${top - bottom + 1} cells tall and does not fit a board of ${board.height} rows.`,
      );
    }
  }
  if (kinds.all.length === 0 && rules.autoSpawn) {
    throw new Refusal('no-pieces', {}, 'This stack has no pieces. Start it with a playable game, or add a piece set.');
  }
}

/** One frame of whatever the game is waiting for. Returns true if it may be able to proceed. */
function passTime(state: State): boolean {
  if (state.chain) state.chain.wait--;
  else if (state.piece === null) state.spawnWait--;
  else return fallFrame(state, state.piece);
  return true;
}

/**
 * One game, from its first piece to its result. A plugin's fault ends it like any other loss and is not
 * thrown. Only a stack that cannot be played at all throws, a `Refusal` from `prepare`.
 */
export class Game {
  constructor(readonly state: State) {}

  /** Loads the plugins and sets them up. A game that is restored is neither prepared nor begun. */
  prepare(): void {
    const { state } = this;
    const { plugins } = state;
    try {
      plugins.setup();
      checkPiecesFit(state);
      tellOfSize(state);
      if (state.result === null) plugins.ready();
      tellOfSize(state);
    } catch (error) {
      this.fail(error);
    }
  }

  /** Deals, and brings the first piece. */
  begin(): void {
    try {
      refill(this.state);
      proceed(this.state);
    } catch (error) {
      this.fail(error);
    }
  }

  get result(): Result | null {
    return this.state.result;
  }

  get stats(): Record<string, number> {
    const { statNames, counters } = this.state;
    return Object.fromEntries(
      statNames.map((name, i) => [name, counters[i]] as const).filter(([, n]) => Number.isFinite(n)),
    );
  }

  /** `time` is in sixteenths of a frame, within the current frame and never before the last input. */
  key(action: string, down: boolean, time: number, early?: number): void {
    const { state } = this;
    if (state.result) return;
    try {
      if (state.menus.length === 0) runClock(state, time);
      if (down) press(state, action, early);
      else release(state, action);
      proceed(state);
    } catch (error) {
      this.fail(error);
    }
  }

  /** Delivers what `plugin` sent from another game. It belongs at the start of a frame. */
  receive(plugin: string, sender: number, message: Json): void {
    const { state } = this;
    if (state.result) return;
    try {
      state.plugins.receive(plugin, sender, message);
      proceed(state);
    } catch (error) {
      this.fail(error);
    }
  }

  arrange(position: Position): void {
    if (this.state.result === null) arrange(this.state, position);
  }

  /** Throws a `Refusal` unless that menu is open and offers `choice`. */
  choose(menu: string, choice: string): void {
    const { state } = this;
    checkAnswer(state, menu, choice);
    try {
      answer(state, choice);
      proceed(state);
      this.finishFrame();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Goes towards `frame`, as far as the end of the next frame in which anything happens. */
  stepTowards(frame: number): void {
    const { state } = this;
    if (state.result === null) skipIdleFrames(state, frame);
    if (state.frame < frame) this.step();
  }

  /** Ends the current frame. While a menu is open, only a room's clock moves. */
  step(): void {
    const { state } = this;
    if (state.result) return;
    if (state.menus.length > 0) {
      const [{ menu, choices }] = state.menus;
      if (state.inRoom && waitInRoom(state)) this.choose(menu, choices[0].id);
      return;
    }
    try {
      if (state.buried) proceed(state);
      if (state.result || state.menus.length > 0) return;
      state.counters[FRAMES] = ++state.frame - state.waited;
      state.framePart = FramePart.timers;
      runClock(state, state.frame * SUBFRAMES);
      if (state.rules.autoShift === 'counter') countShift(state);
      if (state.repeats || state.plugins.followsMoves) proceed(state);
      this.finishFrame();
    } catch (error) {
      this.fail(error);
    }
  }

  /** A fault outranks an `end` from the same event, which nobody has seen yet. */
  fail(error: unknown): void {
    if (!(error instanceof PluginFault)) throw error;
    this.state.result = { outcome: 'lost', reason: 'fault', fault: error.fault };
  }

  /** As far as the next menu, so that no plugin misses a `tick` for one. */
  private finishFrame(): void {
    const { state } = this;
    while (state.framePart !== FramePart.none && state.result === null && state.menus.length === 0) {
      const part = state.framePart;
      state.framePart = part === FramePart.fall ? FramePart.none : part + 1;
      const ran =
        part === FramePart.timers
          ? state.plugins.timers()
          : part === FramePart.tick
            ? state.plugins.tick()
            : passTime(state);
      if (ran) proceed(state);
    }
  }
}
