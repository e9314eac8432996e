// The page's handle on a match on one screen: one clock for all its boards, and the count of rounds won.
import { SUBFRAMES } from '../../../core/engine/state.ts';
import { messageOf, PluginFault } from '../../../core/errors.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { Phase, Watcher } from '../../game/client.ts';
import { Clock } from '../../game/clock.ts';
import { prefetchAssets } from '../../game/prefetch.ts';
import type { Notes } from '../../game/worker/journal.ts';
import type { MatchUpdate, RoundEnd } from '../../game/worker/local-match.ts';
import type { WorkerClient } from '../../game/worker-client.ts';
import { getSettings } from '../../settings/store.ts';
import { randomSeed } from '../game-hooks.ts';
import type { Player } from './players.ts';
import { SeatClient, type SeatHost, type SeatInput } from './seat-client.ts';

export interface MatchRules {
  players: readonly Player[];
  /** The rounds that win the match. */
  firstTo: number;
  /** Before each round, and after a pause. */
  countdownMs: number;
}

/** Boards that are too slow for the clock hold it back by what is over this, so that no input waits behind them. */
const MOST_FRAMES_AT_ONCE = 12;

export class MatchClient implements SeatHost {
  readonly seats: readonly SeatClient[];
  phase: Phase = 'opening';
  stack: Stack | undefined;
  /** The number that the countdown shows. */
  count = 0;
  /** Rises with each round, also from one match to the next. */
  round = 0;
  /** Of the round in this match, from 1. */
  number = 0;
  /** By seat. */
  wins: number[];
  fields: MatchUpdate['fields'] = [];
  /** Set while the phase is 'over' or 'failed'. */
  end: RoundEnd | undefined;
  onNotes: ((notes: Notes) => void) | undefined;

  private readonly clock = new Clock();
  private readonly watchers = new Set<Watcher>();
  /** What the people's boards have been given. */
  private handling = getSettings().handling;
  /** Rounds that nobody won, as when a common enemy did. */
  private losses = 0;
  private frame = 0;
  private startsAt = 0;
  private pausedAt = 0;
  private advancing = false;
  private animation = requestAnimationFrame((now) => this.paint(now));

  /** The worker is this match's alone, and is closed with it. */
  constructor(
    private readonly worker: WorkerClient,
    readonly rules: MatchRules,
  ) {
    this.seats = rules.players.map(({ kind }, seat) => new SeatClient(this, seat, kind === 'bot'));
    this.wins = this.seats.map(() => 0);
  }

  /** Those who have won the match. */
  get champions(): number[] {
    return [...this.wins.keys()].filter((seat) => this.wins[seat] >= this.rules.firstTo);
  }

  /** Whether no further round follows. */
  get isDecided(): boolean {
    return this.champions.length > 0 || this.losses >= this.rules.firstTo || Boolean(this.end?.problem);
  }

  get announcer(): number {
    const { people } = this;
    return people.find((seat) => this.end?.winners.includes(seat)) ?? people[0] ?? 0;
  }

  /** Begins a new match. A stack that is refused gives the phase 'failed'. */
  start(stack: Stack, paused = false): Promise<void> {
    this.wins = this.seats.map(() => 0);
    this.number = this.losses = 0;
    return this.open(stack, paused);
  }

  /** After a round: the next one, or a rematch. */
  goOn(): void {
    if (!this.stack || !this.end) return;
    void (this.isDecided ? this.start(this.stack) : this.open(this.stack, false));
  }

  pause(): void {
    if (this.phase !== 'running' && this.phase !== 'countdown') return;
    this.pausedAt = this.timeAt(performance.now());
    this.phase = 'paused';
  }

  resume(): void {
    if (this.phase !== 'paused') return;
    this.startsAt = performance.now() + this.rules.countdownMs;
    this.count = 0;
    if (this.rules.countdownMs > 0) this.phase = 'countdown';
    else this.run();
  }

  send(seat: number, input: SeatInput, moment: number): Promise<void> {
    const time = this.timeAt(moment);
    return this.follow(this.worker.call('playMatch', { seat, entry: { ...input, time } }));
  }

  /** Returns a function that stops the calls. */
  watch(watcher: Watcher): () => void {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  close(): void {
    this.round++;
    cancelAnimationFrame(this.animation);
    this.worker.retire();
  }

  private get people(): number[] {
    return this.rules.players.flatMap(({ kind }, seat) => (kind === 'bot' ? [] : seat));
  }

  private async open(stack: Stack, paused: boolean): Promise<void> {
    const round = ++this.round;
    this.number++;
    this.stack = stack;
    this.end = undefined;
    this.phase = 'opening';
    const levels = this.rules.players.map((player) => (player.kind === 'bot' ? player.level : null));
    const { handling } = getSettings();
    this.handling = handling;
    await this.follow(this.worker.call('openMatch', stack, { seed: randomSeed(), levels, handling }));
    if (round !== this.round || this.end) return;
    void prefetchAssets(stack, () => round === this.round);
    this.pausedAt = 0;
    this.phase = 'paused';
    if (!paused && !document.hidden && !document.querySelector('dialog[open]')) this.resume();
  }

  private timeAt(moment: number): number {
    return this.phase === 'running' ? this.clock.timeAt(moment) : this.pausedAt;
  }

  private run(): void {
    const now = performance.now();
    this.clock.set(now, this.pausedAt);
    this.phase = 'running';
    const { handling } = getSettings();
    if (handling !== this.handling)
      for (const seat of this.people) void this.send(seat, { kind: 'handling', handling }, now);
    this.handling = handling;
    for (const seat of this.seats) seat.pressEarlyKeys(now);
  }

  private async follow(call: Promise<MatchUpdate>): Promise<void> {
    const { round } = this;
    try {
      const update = await call;
      if (round === this.round) this.take(update);
    } catch (error) {
      if (round !== this.round || this.end) return;
      this.end = {
        winners: [],
        problem: messageOf(error),
        fault: error instanceof PluginFault ? error.fault : undefined,
      };
      this.phase = 'failed';
    }
  }

  private take({ frame, boards, fields, notes, end }: MatchUpdate): void {
    this.frame = frame;
    for (const [seat, board] of boards.entries()) this.seats[seat].take(board);
    if (JSON.stringify(fields) !== JSON.stringify(this.fields)) this.fields = fields;
    if (notes) this.onNotes?.(notes);
    if (!end || this.end) return;
    this.end = end;
    this.wins = this.wins.map((wins, seat) => wins + Number(end.winners.includes(seat)));
    if (end.winners.length === 0) this.losses++;
    this.phase = 'over';
  }

  private advance(now: number): void {
    const due = this.clock.frameToPaint(now);
    if (this.advancing || due <= this.frame) return;
    const frame = Math.min(due, this.frame + MOST_FRAMES_AT_ONCE);
    if (frame < due) this.clock.set(now, frame * SUBFRAMES);
    this.advancing = true;
    void this.follow(this.worker.call('playMatch', frame)).then(() => {
      this.advancing = false;
    });
  }

  private paint(now: number): void {
    this.animation = requestAnimationFrame((next) => this.paint(next));
    if (this.phase === 'countdown') {
      this.count = Math.min(3, Math.ceil((3 * (this.startsAt - now)) / this.rules.countdownMs));
      if (this.count <= 0) this.run();
    }
    for (const watcher of this.watchers) watcher([], now);
    for (const seat of this.seats) seat.paint(now);
    // After the watchers, which read the gamepads.
    if (this.phase === 'running') this.advance(now);
  }
}
