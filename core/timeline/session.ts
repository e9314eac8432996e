// A stack, a seed and a log: the engine joined to its sandbox.
import * as check from '../check.ts';
import type { Position } from '../engine/arrange.ts';
import type { Listener } from '../engine/effects.ts';
import { Game } from '../engine/game.ts';
import { checkHandling, type Handling } from '../engine/handling.ts';
import { type Result, type State, SUBFRAMES } from '../engine/state.ts';
import { type View, viewOf } from '../engine/view.ts';
import { reusingAnswers } from '../sandbox/answers.ts';
import { Bridge } from '../sandbox/bridge.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Tracing } from '../sandbox/tracer.ts';
import type { Stack } from '../stack/resolve.ts';
import { type Input, type LogEntry, LogWriter } from './log.ts';

export interface SessionSettings {
  seed: number;
  handling?: Partial<Handling>;
  listener?: Listener;
  /** Adds a 'trace' effect for each plugin's turn at each event. */
  trace?: Tracing;
  /** Times the usual fuel. */
  budget?: number;
  /** false keeps no log, for a game that is only being checked. */
  record?: boolean;
}

export function checkSeed(value: unknown): number {
  return check.whole(value, 'seed', 0, Number.MAX_SAFE_INTEGER);
}

/** The constructor throws a `Refusal` for a stack that cannot be played. A plugin's fault is a `result`. */
export class Session {
  readonly game: Game;
  readonly state: State;
  readonly seed: number;
  /** As the game began; the log holds any change. */
  readonly handling: Handling;
  readonly log = new LogWriter();
  private readonly recording: boolean;
  private bridge: Bridge | undefined;

  constructor(
    sandbox: Sandbox,
    readonly stack: Stack,
    { seed, handling = {}, listener, trace, budget = 1, record = true }: SessionSettings,
  ) {
    this.seed = checkSeed(seed);
    this.handling = checkHandling(handling);
    this.recording = record;
    this.bridge = new Bridge(sandbox, stack, { seed, budget, trace });
    this.game = new Game(this.bridge, seed, this.handling, listener);
    this.state = this.game.state;
  }

  /** How many frames have passed. */
  get frame(): number {
    return this.state.frame;
  }

  get result(): Result | null {
    return this.state.result;
  }

  view(): View {
    return viewOf(this.game);
  }

  advanceTo(frame: number): void {
    this.open();
    const { game, state } = this;
    while (state.frame < frame && state.result === null) game.step();
  }

  tick(frames = 1): void {
    this.advanceTo(this.frame + frames);
  }

  /** Runs the frames before the entry's time, then applies it. A time that has passed means now. */
  apply(entry: LogEntry): void {
    this.advanceTo(Math.floor(entry.time / SUBFRAMES));
    const { game, state } = this;
    if (state.result) return;
    const time = Math.max(entry.time, state.now);
    if (entry.kind === 'key') game.key(entry.action, entry.down, time);
    else if (entry.kind === 'message') game.receive(entry.plugin, entry.sender, entry.message);
    else if (entry.kind === 'arrange') game.arrange(entry.position);
    else if (entry.kind === 'handling') state.handling = entry.handling;
    // Only a key moves the clock within a frame.
    if (this.recording) this.log.add({ ...entry, time: entry.kind === 'key' ? time : state.now });
  }

  /** Applies an input without letting time pass. */
  input(input: Input): void {
    this.apply({ ...input, time: this.state.now });
  }

  press(action: string): void {
    this.input({ kind: 'key', action, down: true });
  }

  release(action: string): void {
    this.input({ kind: 'key', action, down: false });
  }

  tap(action: string): void {
    this.press(action);
    this.release(action);
  }

  arrange(position: Position): void {
    this.input({ kind: 'arrange', position });
  }

  /**
   * Runs `questions`, which may call `askShift` and `askTurn`, and then puts the sandbox back as it was.
   * So asking never changes a game, even where a hook keeps a count or faults. A fault is thrown.
   */
  speculate<T>(questions: () => T): T {
    const bridge = this.open();
    const { runner } = bridge;
    const { state } = this;
    const { emit } = state;
    const undo = [runner.machine.checkpoint(), runner.budget.checkpoint()];
    state.emit = undefined;
    state.plugins = reusingAnswers(bridge);
    try {
      return questions();
    } finally {
      state.emit = emit;
      state.plugins = bridge;
      for (const restore of undo) restore();
    }
  }

  /** Adds the fuel of frames that did not pass, for a caller that plays with the clock stopped. */
  refuel(frames: number): void {
    this.open().runner.budget.grant(frames);
  }

  /** Lets go of the sandbox. The board, the stats and the log stay readable. */
  close(): void {
    this.state.detach();
    this.bridge?.runner.machine.close();
    this.bridge = undefined;
  }

  private open(): Bridge {
    if (this.bridge === undefined) throw new Error('This game has been closed.');
    return this.bridge;
  }
}
