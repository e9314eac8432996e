// The host's half of each event: write the proposal to shared memory, cross once, read the result back.
// The guest checks each plugin's changes so as to name the culprit, but it shares a realm with the
// plugins, so nothing read here is trusted.
import * as check from '../check.ts';
import type { Grid } from '../engine/board.ts';
import { checkPaint } from '../engine/cells.ts';
import { type Dealt, type Paint, type Placed, place } from '../engine/pieces.ts';
import type { LastMove, Locked, MoveKind, Plugins, TopOutReason } from '../engine/plugins.ts';
import { LAST_MOVES, MOVE_KINDS, SPINS } from '../engine/plugins.ts';
import { FALLS, type Removal } from '../engine/removal.ts';
import { ENGINE_STATS, type Saved, type State } from '../engine/state.ts';
import type { Cause, PluginFault } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Events, Fall, Json, Point, Spin, Turn } from '../plugin-api.ts';
import type { Stack } from '../stack/resolve.ts';
import type { Fact } from '../stack/shortcuts.ts';
import type { Entry, Pointer } from './abi.ts';
import { Calls } from './calls.ts';
import { Field, Hook, KNOWN_KICKS, KNOWN_LABELS, LIST_WORDS, NO_TIMER, Real, Word } from './layout.ts';
import type { Sandbox } from './machine.ts';
import { CELL_FUEL, readRequests, writeRequests } from './requests.ts';
import { PluginRunner, type Requests } from './runner.ts';
import { loadStack, seedFor } from './start.ts';
import { type Observer, type Tracing, traceRequests } from './tracer.ts';

export interface BridgeSettings {
  seed: number;
  /** Times the usual fuel. */
  budget: number;
  trace: Tracing | undefined;
  observer?: new (state: State, runner: PluginRunner) => Observer;
  saved: Saved;
  seating: { seat: number; seats: number };
}

/** The most pieces in a set that is fetched before any plugin asks for it. */
const FETCHED_AHEAD = 32;
const NO_CALLS = new Calls([]);
const NOTHING: readonly never[] = [];

export class Bridge implements Plugins {
  readonly grid: Grid;
  readonly counters: Float64Array;
  readonly runner: PluginRunner;
  followsMoves = false;
  private readonly words: Int32Array;
  private readonly entries: Pointer[];
  private state!: State;
  private calls = NO_CALLS;
  /** The stats that conditions compare with. */
  private seen: number[] = [];
  /** Of the last event that conditions were judged for. */
  private facts: Record<string, Fact> = {};
  private allRequests: Requests = {};
  private questionRequests: Requests = {};
  /** Paint is rare and has no fixed size, so the guest asks for it, by the word at which its piece lies. */
  private paints: (Paint | undefined)[] = [];
  // What the guest has sent once, by the number that it uses from then on.
  private labels: string[] = [];
  private knownKicks: number[][] = [];
  /** Of the rare event that is crossing. */
  private plain: { event: object; only?: number } = { event: {} };

  constructor(
    sandbox: Sandbox,
    private readonly stack: Stack,
    private readonly settings: BridgeSettings,
  ) {
    const plugins = stack.entries.map(({ plugin }) => plugin);
    this.runner = new PluginRunner(
      sandbox,
      plugins,
      plugins.map(({ manifest }) => manifest.id),
      settings.budget,
      (index) => seedFor(plugins[index].manifest, settings.seed),
    );
    const { shared, addresses } = this.runner.machine;
    this.grid = shared;
    this.words = shared.words;
    this.words[Word.nextTimer] = NO_TIMER;
    this.counters = shared.numbers.fill(Number.NaN).fill(0, 0, ENGINE_STATS.length);
    this.entries = Array.from({ length: Hook.timer + 1 }, (_, hook) => addresses.entries[Hook[hook] as Entry]);
  }

  /** The state is made over this bridge's memory, so it comes second. */
  attach(state: State): void {
    const { runner } = this;
    this.state = state;
    runner.onLog = (plugin, text) => state.emit?.({ type: 'log', frame: state.frame, plugin, text });
    const observer = this.settings.observer && new this.settings.observer(state, runner);
    const tracing = traceRequests(
      runner,
      (trace) => state.emit?.({ type: 'trace', frame: state.frame, ...trace }),
      observer,
    );
    const writes = this.keepingPieceCurrent(writeRequests(state, runner));
    this.questionRequests = { ...readRequests(state), ...tracing, ...this.eventRequests() };
    this.allRequests = { ...this.questionRequests, ...(observer?.watching(writes) ?? writes) };
  }

  save() {
    const { runner, calls, seen, paints, labels, knownKicks } = this;
    return {
      runner: runner.save(),
      calls,
      seen: [...seen],
      paints: [...paints],
      labels: [...labels],
      knownKicks: [...knownKicks],
    };
  }

  restore({ runner, calls, seen, paints, labels, knownKicks }: ReturnType<Bridge['save']>): void {
    this.runner.restore(runner);
    this.take(calls);
    this.seen = [...seen];
    this.paints = [...paints];
    this.labels = [...labels];
    this.knownKicks = [...knownKicks];
  }

  setup(): void {
    const { runner, state } = this;
    loadStack(runner, state);
    this.take(new Calls(runner.manifests));
    runner.requests = this.allRequests;
    runner.run(Hook.load, runner.machine.addresses.entries.start, 0);
    // The same crossing publishes these two rules under the stat names that the first release's plugins read.
    const hasOldStats = state.rules.cellSize > 1 || !state.rules.clearsRows;
    if (hasOldStats || runner.manifests.some(({ provides }) => provides)) this.cross(Hook.provides);
    if (this.calls.has[Hook.setup]) this.cross(Hook.setup);
  }

  ready(): void {
    const { runner, state } = this;
    this.crossPlain('ready', {});
    // Nearly every dealer reads the set. Fetched now, it is part of the copy that later games start from.
    if (!this.calls.has[Hook.deal] || state.result || state.kinds.set.length > FETCHED_AHEAD) return;
    runner.requests = this.questionRequests;
    runner.run(Hook.load, runner.machine.addresses.entries.fetchSet, 0);
  }

  deal(proposed: Dealt | null): Dealt | null {
    if (!this.calls.has[Hook.deal]) return proposed;
    this.writeDealt(Word.piece, proposed);
    this.cross(Hook.deal);
    return this.words[Word.piece] === -1 ? null : this.readDealt();
  }

  spawn(proposed: Placed, from: 'queue' | 'hold'): Placed {
    if (!this.calls.has[Hook.spawn]) return proposed;
    this.writePiece(Word.piece, proposed);
    this.words[Word.source] = from === 'hold' ? 1 : 0;
    this.cross(Hook.spawn);
    return this.readPiece(0);
  }

  input(action: string, down: boolean, repeat = false): string | null {
    if (!this.calls.has[Hook.input] || !this.isWanted(Hook.input, { action, down })) return action;
    const { words, state } = this;
    words[Word.action] = state.actions.indexOf(action);
    words[Word.down] = +down;
    words[Word.repeat] = +repeat;
    this.cross(Hook.input);
    return words[Word.cancel] ? null : this.pick(state.actions, Word.action);
  }

  move(from: Placed, proposed: Placed): Placed | null {
    if (!this.calls.has[Hook.move]) return proposed;
    this.writePiece(Word.from, from);
    this.writePiece(Word.piece, proposed);
    this.cross(Hook.move);
    return this.words[Word.cancel] ? null : this.readPiece(from.floorKicks);
  }

  rotate(from: Placed, turn: Turn, proposed: Placed): { piece: Placed; kicks: readonly number[] } {
    if (!this.calls.has[Hook.rotate] && !this.overdraws(Hook.rotate) && !this.showsData(Hook.rotate))
      return { piece: proposed, kicks: this.calls.kicks(from, turn, this.state.rules.cellSize) };
    const { words } = this;
    this.writePiece(Word.from, from);
    this.writePiece(Word.piece, proposed);
    words[Word.turn] = turn;
    this.cross(Hook.rotate);
    const kicks = words[Word.kicks] < 0 ? this.readKicks() : this.pick(this.knownKicks, Word.kicks);
    return { piece: this.readPiece(from.floorKicks), kicks };
  }

  /** `rotate`, and whether any plugin looked at where the piece is. */
  watchRotate(from: Placed, turn: Turn, proposed: Placed): ReturnType<Plugins['rotate']> & { sawPlace: boolean } {
    const { words } = this;
    words[Word.watch] = 1;
    words[Word.sawPlace] = 0;
    try {
      return { ...this.rotate(from, turn, proposed), sawPlace: words[Word.sawPlace] !== 0 };
    } finally {
      words[Word.watch] = 0;
    }
  }

  moved(kind: MoveKind, from: Placed, piece: Placed, kick: Point, resetLock: boolean): boolean {
    if (!this.isWanted(Hook.moved, { kind, piece: piece.kind.id })) return resetLock;
    const { words } = this;
    this.writePiece(Word.from, from);
    this.writePiece(Word.piece, piece);
    words[Word.moveKind] = MOVE_KINDS.indexOf(kind);
    words[Word.kickX] = kick[0];
    words[Word.kickY] = kick[1];
    words[Word.resetLock] = +resetLock;
    this.cross(Hook.moved);
    return words[Word.resetLock] !== 0;
  }

  lock(piece: Placed, lastMove: LastMove, stuck: boolean): Spin {
    const { words } = this;
    words[Word.heardLock] = +this.isWanted(Hook.lock, { piece: piece.kind.id, lastMove: lastMove.kind, stuck });
    if (!words[Word.heardLock]) return 'none';
    this.writePiece(Word.from, piece);
    words[Word.lastMove] = LAST_MOVES.indexOf(lastMove.kind);
    if (lastMove.kind === 'rotate') {
      words[Word.turn] = lastMove.turn;
      words[Word.kickX] = lastMove.kick[0];
      words[Word.kickY] = lastMove.kick[1];
    }
    words[Word.stuck] = +stuck;
    this.cross(Hook.lock);
    return this.pick(SPINS, Word.spin);
  }

  clear(chain: number, rows: readonly number[]): { rows: readonly number[]; cells: readonly number[]; fall: Fall } {
    if (!this.calls.has[Hook.clear]) return { rows, cells: NOTHING, fall: 'rows' };
    const { board } = this.state;
    this.words[Word.chain] = chain;
    this.writeRows(rows);
    this.cross(Hook.clear);
    this.runner.budget.spend(CELL_FUEL * board.styles.length);
    return {
      rows: this.readList(Word.rows, this.read(Word.rowCount, 0, LIMITS.maxRows), board.height),
      cells: this.readList(Word.list, this.read(Word.listCount, 0, LIST_WORDS), board.styles.length),
      fall: this.pick(FALLS, Word.fall),
    };
  }

  score(locked: Locked | null, chain: number, { rows, cells }: Removal): { points: number; labels: readonly string[] } {
    const spin = locked?.spin ?? 'none';
    const facts = { piece: locked?.piece.kind.id ?? null, spin, cleared: rows.length > 0 || cells.length > 0 };
    if (!this.isWanted(Hook.score, facts) && !this.showsData(Hook.score))
      return { points: this.calls.points(locked), labels: NOTHING };
    const { words } = this;
    this.writePiece(Word.from, locked?.piece ?? null);
    words[Word.spin] = SPINS.indexOf(spin);
    words[Word.softDrop] = locked?.softDrop ?? 0;
    words[Word.hardDrop] = locked?.hardDrop ?? 0;
    words[Word.chain] = chain;
    words[Word.boardEmpty] = +this.state.board.isEmpty();
    this.writeRows(rows);
    words[Word.listCount] = cells.length;
    for (let i = 0; i < cells.length; i++) words[Word.list + i] = cells[i];
    this.cross(Hook.score);
    const points = this.counters[Real.points];
    if (!Number.isInteger(points) || Math.abs(points) > LIMITS.points) throw this.tampered();
    const labels: string[] = [];
    for (let i = this.read(Word.listCount, 0, LIMITS.labels); i > 0; i--)
      labels.unshift(this.pick(this.labels, Word.list + i - 1));
    return { points, labels };
  }

  settled(rows: number): void {
    if (!this.calls.has[Hook.settled] || !this.isWanted(Hook.settled, { cleared: rows > 0 })) return;
    this.words[Word.rowCount] = rows;
    this.cross(Hook.settled);
  }

  nextCall(): number {
    return this.calls.has[Hook.tick] ? 0 : this.words[Word.nextTimer];
  }

  timers(): boolean {
    if (this.words[Word.nextTimer] > this.state.frame - this.state.waited) return false;
    this.cross(Hook.timer);
    return true;
  }

  tick(): boolean {
    if (!this.calls.has[Hook.tick]) return false;
    this.cross(Hook.tick);
    return true;
  }

  topOut(reason: TopOutReason): boolean {
    return this.crossPlain('topOut', { reason, cancel: false }) && this.words[Word.cancel] !== 0;
  }

  receive(plugin: string, sender: number, message: Json): void {
    const index = this.runner.manifests.findIndex(({ id }) => id === plugin);
    this.crossPlain('receive', { message, sender }, index);
  }

  choose(plugin: number, menu: string, choice: string): void {
    this.crossPlain('choose', { menu, choice }, plugin);
  }

  resized(): void {
    this.crossPlain('resized', {});
  }

  hint(underway: boolean): number | undefined {
    if (!this.crossPlain('hint', { underway, value: 0 })) return undefined;
    const value = this.counters[Real.points];
    if (!(Math.abs(value) <= LIMITS.points)) throw this.tampered();
    return value;
  }

  blame(cause: Cause, hook?: keyof Events): PluginFault {
    const index = hook && this.calls.order[Hook[hook]].at(-1)?.plugin;
    return hook && index !== undefined ? this.runner.fault(cause, index, Hook[hook]) : this.runner.fault(cause);
  }

  private take(calls: Calls): void {
    this.calls = calls;
    this.followsMoves = calls.has[Hook.moved];
  }

  private isWanted(hook: Hook, facts: Record<string, Fact>): boolean {
    this.facts = facts;
    const isOverdrawn = this.overdraws(hook);
    return this.calls.choose(hook, facts, this.state, this.words, this.seen) || isOverdrawn;
  }

  /** Pays for the host's work on what was declared. If the fuel is gone the event must cross, to meet the usual fault. */
  private overdraws(hook: Hook): boolean {
    const { budget } = this.runner;
    const fuel = this.calls.fuel[hook];
    budget.spend(fuel);
    return fuel > 0 && budget.isLow && budget.allowance(this.state.frame) === 0;
  }

  /** A trace of events shows what was declared as a turn like any other, so that crosses too. */
  private showsData(hook: Hook): boolean {
    return this.settings.trace === 'events' && this.calls.order[hook].some(({ data }) => data);
  }

  /** A rare event crosses as JSON, for every plugin or `only` for one. Returns false if none has the hook. */
  private crossPlain<Name extends keyof Events>(name: Name, event: Events[Name], only?: number): boolean {
    const hook = Hook[name];
    if (!(only === undefined ? this.calls.has[hook] : this.calls.order[hook].some(({ plugin }) => plugin === only)))
      return false;
    this.plain = { event, only };
    this.cross(hook);
    return true;
  }

  private cross(hook: Hook): void {
    const { words, state, runner } = this;
    words[Word.frame] = state.frame - state.waited;
    words[Word.clock] = state.frame;
    this.writeCurrent();
    const isQuestion = hook === Hook.move || hook === Hook.rotate || hook === Hook.hint;
    runner.requests = isQuestion ? this.questionRequests : this.allRequests;
    runner.run(hook, this.entries[hook], state.frame);
  }

  private writeCurrent(): void {
    const { words, state } = this;
    words[Word.queueVersion] = state.queueVersion;
    words[Word.paletteEpoch] = state.board.palette.epoch;
    this.writePiece(Word.inPlay, state.piece);
  }

  private keepingPieceCurrent(requests: Requests): Requests {
    const entries = Object.entries(requests).map(([name, request]) => [
      name,
      (...args: unknown[]) => {
        const reply = request(...args);
        this.writeCurrent();
        return reply;
      },
    ]);
    return Object.fromEntries(entries);
  }

  private eventRequests(): Requests {
    const { state, stack } = this;
    return {
      stack: () => ({
        order: this.calls.order,
        options: stack.entries.map(({ options }) => options),
        actions: state.actions,
        size: [state.board.width, state.board.height],
        trace: this.settings.trace,
      }),
      declared: (index, field) =>
        this.runner.manifests[check.whole(index, 'plugin', 0, stack.entries.length - 1)][
          check.oneOf(field, 'field', ['kicks', 'dropPoints'])
        ],
      chooseAgain: () => {
        this.runner.machine.charge(this.calls.fuel[this.runner.hook] ?? 0);
        this.calls.chooseAgain(this.runner.hook, this.facts, state, this.words, this.seen);
      },
      seating: () => this.settings.seating,
      event: () => this.plain,
      saved: (index) => {
        const { id } = this.runner.manifests[check.whole(index, 'plugin', 0, stack.entries.length - 1)];
        return Object.hasOwn(this.settings.saved, id) ? this.settings.saved[id] : null;
      },
      warn: (text) => {
        const plugin = this.runner.manifests[this.runner.running].id;
        if (this.runner.mayLog())
          state.emit?.({ type: 'log', frame: state.frame, plugin, text: check.text(text, 'text', 500), warning: true });
      },
      paint: (word) => this.paints[Number(word)],
      setPaint: (paint) => {
        this.paints[Word.piece] = checkPaint(paint, 'event.piece.paint');
      },
      kicks: (number) => {
        this.knownKicks[check.whole(number, 'a list of kicks', 0, KNOWN_KICKS)] = this.readKicks();
      },
      label: (number, label) => {
        this.labels[check.whole(number, 'a label', 0, 8 * KNOWN_LABELS)] = check.text(label, 'each of event.labels');
      },
    };
  }

  private writeDealt(at: Word, piece: Dealt | null): void {
    this.words[at + Field.kind] = piece ? piece.kind.index : -1;
    this.words[at + Field.painted] = piece?.paint ? 1 : 0;
    if (piece?.paint) this.paints[at] = piece.paint;
  }

  private writePiece(at: Word, piece: Placed | null): void {
    const { words } = this;
    this.writeDealt(at, piece);
    if (piece === null) return;
    words[at + Field.x] = piece.x;
    words[at + Field.y] = piece.y;
    words[at + Field.rotation] = piece.rotation;
    words[at + Field.floorKicks] = piece.floorKicks;
  }

  private writeRows(rows: readonly number[]): void {
    this.words[Word.rowCount] = rows.length;
    for (let i = 0; i < rows.length; i++) this.words[Word.rows + i] = rows[i];
  }

  private tampered(): PluginFault {
    return this.runner.fault({
      code: 'damaged',
      values: { what: 'event' },
      reason: 'it damaged the event, perhaps by replacing one of the built-in functions.',
    });
  }

  private read(word: number, min: number, max: number): number {
    const value = this.words[word];
    if (value < min || value > max) throw this.tampered();
    return value;
  }

  private readCoordinate(word: number): number {
    return this.read(word, -LIMITS.coordinate, LIMITS.coordinate);
  }

  private readKicks(): number[] {
    const kicks: number[] = [];
    const end = Word.list + 2 * this.read(Word.listCount, 0, LIMITS.kicks);
    for (let word = Word.list; word < end; word++) kicks.push(this.readCoordinate(word));
    return kicks;
  }

  private readList(start: Word, count: number, below: number): number[] {
    const list: number[] = [];
    for (let i = 0; i < count; i++) list.push(this.read(start + i, 0, below - 1));
    return list;
  }

  private pick<T>(choices: readonly T[], word: number): T {
    const choice = choices[this.words[word]];
    if (choice === undefined) throw this.tampered();
    return choice;
  }

  private readDealt(): Dealt {
    const paint = this.words[Word.piece + Field.painted] ? this.paints[Word.piece] : undefined;
    return { kind: this.pick(this.state.kinds.all, Word.piece + Field.kind), paint };
  }

  private readPiece(floorKicks: number): Placed {
    const dealt = this.readDealt();
    const rotation = this.read(Word.piece + Field.rotation, 0, LIMITS.statesInPiece) % dealt.kind.states.length;
    return place(
      dealt,
      this.readCoordinate(Word.piece + Field.x),
      this.readCoordinate(Word.piece + Field.y),
      rotation,
      floorKicks,
    );
  }
}
