// A stack, a seed and a log: the engine joined to its sandbox.

import * as check from '../check.ts';
import type { Position } from '../engine/arrange.ts';
import type { Listener } from '../engine/effects.ts';
import { Game } from '../engine/game.ts';
import { checkHandling, type Handling } from '../engine/handling.ts';
import { checkAnswer } from '../engine/menus.ts';
import { RULES_VERSION } from '../engine/rules.ts';
import { restoreState, type SavedState, saveState } from '../engine/saved.ts';
import { Journey, type Result, type Saved, State } from '../engine/state.ts';
import { type View, viewOf } from '../engine/view.ts';
import { Refusal } from '../errors.ts';
import { type Answers, reusingAnswers } from '../sandbox/answers.ts';
import { Bridge, type BridgeSettings } from '../sandbox/bridge.ts';
import { runOnce } from '../sandbox/copies.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Tracing } from '../sandbox/tracer.ts';
import type { Stack } from '../stack/resolve.ts';
import { frameOf, type Input, Log, type LogEntry } from './log.ts';
import { checkSaved } from './saved.ts';

export interface Seating {
  /** From 0. */
  seat: number;
  seats: number;
}

export interface SessionSettings {
  seed: number;
  handling?: Partial<Handling>;
  /** What the plugins saved in the player's earlier games. */
  saved?: Saved;
  /** The board shares a room's clock, which goes on while a menu is open. */
  inRoom?: boolean;
  /** Left out for a board that is alone. */
  seating?: Seating;
  listener?: Listener;
  /** Hears each input that has taken effect, with the time at which it did. */
  onInput?(entry: LogEntry): void;
  /** Adds a 'trace' effect for each plugin's turn at each event. */
  trace?: Tracing;
  /** Is told what the tracing sees. */
  observer?: BridgeSettings['observer'];
  /** Times the usual fuel. */
  budget?: number;
}

/** A whole game at one moment, but for its log. It is plain data that nothing changes, and is never stored or sent. */
export interface SavedSession {
  state: SavedState;
  plugins: ReturnType<Bridge['save']>;
}

/** The engine's own work in units of fuel, for each frame and for each byte of the log. */
const ENGINE_WORK = { frame: 10, byte: 50 };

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
  /** As the game began; `state.saved` is what it has become. */
  readonly saved: Saved;
  readonly seating: Seating | undefined;
  log = new Log();
  private readonly onInput: SessionSettings['onInput'];
  private bridge: Bridge | undefined;
  private isRehearsing = false;

  /** With `from`, which must be of the same stack and settings, it goes on from there. */
  constructor(
    sandbox: Sandbox,
    readonly stack: Stack,
    {
      seed,
      handling = {},
      saved = {},
      inRoom = false,
      seating,
      listener,
      onInput,
      trace,
      observer,
      budget = 1,
    }: SessionSettings,
    from?: SavedSession,
  ) {
    if (stack.rulesVersion > RULES_VERSION)
      throw new Refusal(
        'other-version',
        { what: 'rules', version: stack.rulesVersion },
        'This game has newer rules than this Minosmith knows. Reload the page, or upgrade.',
      );
    this.seed = checkSeed(seed);
    this.handling = checkHandling(handling);
    this.saved = checkSaved(saved);
    this.seating = seating;
    this.onInput = onInput;
    this.bridge = new Bridge(sandbox, stack, {
      seed,
      budget,
      trace,
      observer,
      saved: this.saved,
      seating: seating ?? { seat: 0, seats: 1 },
    });
    this.state = new State(this.bridge, seed, stack.rulesVersion, this.handling, listener);
    this.state.saved = this.saved;
    this.state.inRoom = inRoom;
    this.bridge.attach(this.state);
    this.game = new Game(this.state);
    if (from) {
      this.restore(from);
      return;
    }
    if (trace) this.game.prepare();
    else this.prepareOnce();
    this.game.begin();
  }

  /** How many frames have passed. */
  get frame(): number {
    return this.state.frame;
  }

  get result(): Result | null {
    return this.state.result;
  }

  /** What running the game this far costs, in units of fuel. It is the same on every machine. */
  get work(): number {
    return this.open().runner.budget.spent + ENGINE_WORK.frame * this.frame + ENGINE_WORK.byte * this.log.at;
  }

  /** The bytes of sandbox that saving has to look at. */
  get size(): number {
    return this.open().runner.machine.size;
  }

  save(): SavedSession {
    return { plugins: this.open().save(), state: saveState(this.state) };
  }

  restore({ plugins, state }: SavedSession): void {
    this.open().restore(plugins);
    restoreState(this.state, state);
  }

  view(): View {
    return viewOf(this.game);
  }

  /** It stops early at a menu. */
  advanceTo(frame: number): void {
    this.open();
    const { game, state } = this;
    while (state.frame < frame && state.result === null && !state.isStill) game.stepTowards(frame);
  }

  tick(frames = 1): void {
    this.advanceTo(this.frame + frames);
  }

  /** Runs the frames before the entry's time, then applies it and logs it. A time that has passed means now. */
  apply(given: LogEntry): void {
    this.advanceTo(frameOf(given.time));
    const { state, log } = this;
    if (state.result) return;
    // Only a key moves the clock within a frame.
    const entry = {
      ...given,
      time: Math.max(given.kind === 'key' && !state.menu ? given.time : 0, state.now, log.time),
    };
    // An answer or a position may be refused. Any other entry is in the log by the time that its effects are heard.
    if (entry.kind === 'choose') checkAnswer(state, entry.menu, entry.choice);
    if (entry.kind === 'arrange') this.game.arrange(entry.position);
    if (!this.isRehearsing) log.add(entry);
    if (entry.kind === 'arrange') this.report(entry);
    else this.perform(entry);
  }

  /** Applies an entry that is already in the log, in its own frame. */
  perform(entry: LogEntry): void {
    const { game, state } = this;
    if (entry.kind === 'key') game.key(entry.action, entry.down, entry.time, entry.early);
    else if (entry.kind === 'message') game.receive(entry.plugin, entry.sender, entry.message);
    else if (entry.kind === 'arrange') game.arrange(entry.position);
    else if (entry.kind === 'choose') game.choose(entry.menu, entry.choice);
    else if (entry.kind === 'handling') state.handling = entry.handling;
    this.report(entry);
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

  /** Answers the menu that is open. */
  choose(choice: string): void {
    const { menu } = this.state;
    if (!menu) throw new Refusal('not-now', { action: 'choose' }, 'No menu is open.');
    this.input({ kind: 'choose', menu: menu.menu, choice });
  }

  releaseAll(): void {
    for (const action of [...this.state.keys.keys()]) this.release(action);
  }

  arrange(position: Position): void {
    this.input({ kind: 'arrange', position });
  }

  /**
   * Runs `trial`, which may play on, and `restore` the moment that it is given or any that it saves. Then the game is as it
   * was. Nothing enters the log, and only `listener` hears the effects. It is a fork that needs no second sandbox.
   */
  rehearse<T>(trial: (start: SavedSession) => T, listener?: Listener): T {
    const { state, isRehearsing } = this;
    const { emit, journey } = state;
    const start = this.save();
    this.isRehearsing = true;
    state.emit = listener;
    // Whoever is steering the piece knows it by this object.
    state.journey = Object.assign(new Journey(), journey);
    try {
      return trial(start);
    } finally {
      this.restore(start);
      this.isRehearsing = isRehearsing;
      Object.assign(state, { emit, journey });
    }
  }

  /**
   * Within a rehearsal: runs `questions`, which may call `askShift` and `askTurn`. A fault is thrown. A caller that keeps
   * `answers` for later must be ready for them to have become wrong.
   */
  ask<T>(questions: () => T, answers: Answers = new Map()): T {
    const bridge = this.open();
    this.state.plugins = reusingAnswers(bridge, answers);
    try {
      return questions();
    } finally {
      this.state.plugins = bridge;
    }
  }

  /** `ask`, in a rehearsal of its own. So asking never changes a game, even where a hook keeps a count or faults. */
  speculate<T>(questions: () => T): T {
    return this.rehearse(() => this.ask(questions));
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

  /** Starts from the copy that an earlier game of this stack left, or leaves one. */
  private prepareOnce(): void {
    const { state, game } = this;
    const { runner } = this.open();
    const { emit, randomStart, handling, saved, inRoom } = state;
    runOnce(runner, {
      key: JSON.stringify([this.stack.rulesVersion, this.stack.entries.map(({ options }) => options)]),
      run() {
        state.emit = (effect) => {
          runner.isParticular = true;
          emit?.(effect);
        };
        game.prepare();
        state.emit = emit;
        runner.isParticular ||= state.result !== null;
      },
      save: () => this.save(),
      restore: (copy) => {
        this.restore(copy);
        Object.assign(state, { randomStart, handling, saved, inRoom });
      },
      held: () => [runner.manifests, { ...saveState(state), board: state.board.palette.save() }],
    });
  }

  private report(entry: LogEntry): void {
    if (!this.isRehearsing) this.onInput?.(entry);
  }

  private open(): Bridge {
    if (this.bridge === undefined) throw new Error('This game has been closed.');
    return this.bridge;
  }
}
