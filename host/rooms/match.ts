// Rounds, until a side has won enough of them.

import { randomInt } from 'node:crypto';
import type { MatchDetail } from '../../core/api/matches.ts';
import { isExpected } from '../../core/errors.ts';
import type { Occupant } from '../../core/match/bot-levels.ts';
import {
  type MatchResult,
  type PinnedStack,
  type Play,
  type RoomState,
  type RoundStart,
  timeAfter,
} from '../../core/match/protocol.ts';
import type { RoundRecord, RoundSetup } from '../../core/match/referee.ts';
import { isHooked } from '../../core/match/rules.ts';
import { pin, stackForSeat, unpin } from '../../core/match/stacks.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import type { Stack, Stackable } from '../../core/stack/resolve.ts';
import { statStylesOf, tableStyles } from '../../core/stack/stats.ts';
import { frameOf } from '../../core/timeline/log.ts';
import type { Entrants } from '../store/matches.ts';
import { Busy } from '../workers/pool.ts';
import type { Payer } from '../workers/shares.ts';
import type { Member, Members } from './members.ts';
import type { News, Referees } from './referees.ts';
import type { Order } from './round.ts';

const PAUSE_MS = 3000;
/** How long a result waits for its id. Past that the players are told without it, and again once it has one. */
const STORING_MS = 3000;
/** Inputs from further in the future than this are not kept waiting. */
const MOST_AHEAD_FRAMES = 5 * 60;
/** A match with more is not stored. */
const MOST_LOG_BYTES = 32 * 2 ** 20;
/** How often a round is begun again after its thread has failed. */
const MOST_LOST = 3;

export interface MatchServices {
  /** Milliseconds that never go back. */
  now(): number;
  referees: Referees;
  loadPlugins(hashes: string[]): Promise<LoadedPlugin[]>;
  /** Throws a `Refusal` if the server cannot afford to referee these boards, or will not. */
  admit(seats: (Occupant & { stack: PinnedStack })[], payer: Payer): Promise<void>;
  /** Calls `stop` if the host hides one of the plugins, until the function that it returns is called. */
  watch(plugins: PinnedStack['plugins'], stop: (why: Error) => void): () => void;
  /** Gives the stored match's id, which may take as long as an outage does, or null. */
  save(result: MatchResult, detail: MatchDetail, listed: boolean, entrants: Entrants): Promise<string | null>;
  /** How a stored match has changed its players' ratings. Never rejects. */
  ratingsOf(id: string): Promise<MatchResult['ratings']>;
  onError(error: unknown): void;
}

export interface MatchSetup {
  stack: Stack<Stackable>;
  firstTo: number;
  listed: boolean;
  /** The queue in which it is rated, if any. Asked as it ends. */
  ratedIn(): string | undefined;
  players: Member[];
  audience: Members;
  /** Whose share of the server it takes. */
  payer: Payer;
  onChange(): void;
  /** Called once. The result's `id` may be filled in later, with an `onChange`. */
  onEnd(result: MatchResult): void;
}

/** A kept room moves between processes, whose rounds must not share numbers. */
let lastRound = randomInt(2 ** 30);

export class Match {
  private readonly seats: { member: Member; stack: PinnedStack; wins: number; gone: boolean }[];
  private readonly rounds: RoundRecord[] = [];
  /** Set once the plugins are loaded. */
  private round: Omit<RoundSetup, 'seed'> | undefined;
  /** Set from when a round's boards begin to open. */
  private order: ((order: Order) => void) | undefined;
  /** Set once they are open. */
  private live: { start: RoundStart; order(order: Order): void } | undefined;
  private lost = 0;
  private readonly unwatch: () => void;
  private nextRoundAt = Infinity;
  private stopped: string | undefined;
  private over = false;
  private untold: { result: MatchResult; dueAt: number } | undefined;

  /** Throws a `Refusal` if a seat's options do not fit the stack. */
  constructor(
    private readonly services: MatchServices,
    private readonly setup: MatchSetup,
  ) {
    this.seats = setup.players.map((member, seat) => {
      return { member, stack: pin(stackForSeat(setup.stack, seat, member.handicap)), wins: 0, gone: false };
    });
    this.unwatch = services.watch(pin(setup.stack).plugins, ({ message }) => this.stop(message));
    this.prepare().catch((error) => this.fail(error));
  }

  get state(): NonNullable<RoomState['match']> {
    return {
      seats: this.seats.map(({ member: { id, name, pace }, wins }) => ({ member: id, name, bot: pace !== null, wins })),
      roundWinners: this.live ? null : (this.rounds.at(-1)?.verdict?.winners ?? null),
    };
  }

  get hasLeaver(): boolean {
    return this.seats.some(({ gone }) => gone);
  }

  tick(now: number): void {
    if (this.untold && now >= this.untold.dueAt) this.tell();
    if (this.over || now < this.nextRoundAt) return;
    this.nextRoundAt = Infinity;
    try {
      if (!this.settle()) this.openRound();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Brings a new connection into the round, to play or to watch. */
  attach(member: Member): void {
    const { connection } = member;
    if (!this.live || !connection) return;
    const seat = this.seatOf(member);
    connection.say({
      ...this.live.start,
      you: seat === null ? null : { seat, seats: this.seats.length, stack: this.seats[seat].stack },
    });
    if (connection.open) this.live?.order({ type: 'attach', connection: connection.id, seat });
  }

  detach(member: Member): void {
    const seat = this.seatOf(member);
    if (seat !== null) this.live?.order({ type: 'detach', seat });
  }

  follow({ connection }: Member, seat: number | null): void {
    if (connection) this.live?.order({ type: 'follow', connection: connection.id, seat });
  }

  play(member: Member, play: Play): void {
    const seat = this.seatOf(member);
    if (seat === null || play.round !== this.live?.start.round) return;
    if (play.frame > frameOf(timeAfter(this.services.now() - this.live.start.startsAt)) + MOST_AHEAD_FRAMES)
      member.connection?.dismiss(
        { code: 'sped-up', values: {}, message: "Your game ran ahead of the server's clock." },
        true,
      );
    else this.live.order({ type: 'play', seat, play });
  }

  /** For the rest of the match. Returns false for a member who has no seat. */
  forfeit(member: Member): boolean {
    const seat = this.seatOf(member);
    if (seat === null) return false;
    this.detach(member);
    this.seats[seat].gone = true;
    this.live?.order({ type: 'forfeit', seat });
    return true;
  }

  stop(problem: string): void {
    this.stopped = problem;
    if (this.order) this.order({ type: 'stop', problem });
    else void this.end([], problem);
  }

  private get logBytes(): number {
    return this.rounds.flatMap(({ boards }) => boards).reduce((sum, { log }) => sum + log.length, 0);
  }

  private seatOf(member: Member): number | null {
    const seat = this.seats.findIndex((each) => each.member === member && !each.gone);
    return seat < 0 ? null : seat;
  }

  private async prepare(): Promise<void> {
    const { services, setup } = this;
    const pinned = pin(setup.stack);
    // Seats that differ only in their number are measured as one.
    const seats = this.seats.map(({ member: { handicap, pace, level }, stack }) => ({
      stack: Object.keys(handicap).length > 0 ? stack : pinned,
      pace,
      level,
    }));
    await services.admit(seats, setup.payer);
    const plugins = await services.loadPlugins(pinned.plugins.map(({ hash }) => hash));
    const boards = this.seats.map(({ member: { pace, level }, stack }) => ({
      stack: unpin(stack, plugins),
      pace,
      level,
    }));
    this.round = { stack: unpin(pinned, plugins), seats: boards };
    this.nextRoundAt = 0;
  }

  private openRound(): void {
    const seed = randomInt(2 ** 32);
    const order = this.services.referees.open(
      { seed, ...(this.round as Omit<RoundSetup, 'seed'>) },
      this.setup.payer,
      (news) => ('startsAt' in news ? this.countDown(order, seed, news.startsAt) : this.hear(news)),
    );
    this.order = order;
  }

  private countDown(order: (order: Order) => void, seed: number, startsAt: number): void {
    const number = this.rounds.length + 1;
    this.live = { order, start: { type: 'round', round: ++lastRound, number, seed, startsAt, you: null } };
    for (const [seat, { gone }] of this.seats.entries()) if (gone) order({ type: 'forfeit', seat });
    for (const member of this.setup.audience.all) this.attach(member);
    this.setup.onChange();
  }

  private hear(report: Exclude<News, { startsAt: number }>): void {
    if ('text' in report) {
      for (const { connection } of this.setup.audience.all)
        if (connection && (report.connection === undefined || report.connection === connection.id))
          connection.send(report.text);
      return;
    }
    this.live = this.order = undefined;
    if ('lost' in report) {
      if (this.stopped === undefined && this.lost++ < MOST_LOST) this.nextRoundAt = 0;
      else void this.end([], this.stopped ?? report.lost);
      return;
    }
    const { record } = report;
    if (record.boards.length > 0) this.rounds.push(record);
    for (const seat of record.verdict?.winners ?? []) this.seats[seat].wins++;
    this.setup.onChange();
    if (record.problem !== null) void this.end([], record.problem);
    else if (this.settle()) return;
    else if (this.logBytes > MOST_LOG_BYTES) void this.end([], 'The match has outgrown the limit of 32 MB of inputs.');
    else if (this.stopped !== undefined) void this.end([], this.stopped);
    else this.nextRoundAt = this.services.now() + PAUSE_MS;
  }

  /** Ends the match if a side has its wins, or has nobody left to play. */
  private settle(): boolean {
    const last = this.rounds.at(-1);
    if (!last?.verdict) return false;
    const all = [...this.seats.keys()];
    const sides = new Set(all.filter((seat) => !this.seats[seat].gone).map((seat) => last.boards[seat].side));
    const champions = all.filter((seat) => this.seats[seat].wins >= this.setup.firstTo);
    // Where all play on one side, the game itself is the opponent, and takes each round that nobody wins.
    const isLost = this.rounds.filter(({ verdict }) => verdict?.winners.length === 0).length >= this.setup.firstTo;
    const isTogether = new Set(last.boards.map(({ side }) => side)).size === 1;
    if (champions.length === 0 && (isLost || (isTogether && sides.size === 0))) {
      void this.end([], null);
      return true;
    }
    if (champions.length === 0 && (sides.size > 1 || isTogether)) return false;
    const remaining = all.filter((seat) => sides.has(last.boards[seat].side));
    void this.end([champions, remaining].find((seats) => seats.length > 0) ?? last.verdict.winners, null);
    return true;
  }

  private fail(error: unknown): void {
    const isPlain = isExpected(error) || error instanceof Busy;
    if (!isPlain) this.services.onError(error);
    void this.end([], isPlain ? error.message : 'The server failed to start the round. Try again.');
  }

  private async end(winners: number[], problem: string | null): Promise<void> {
    if (this.over) return;
    this.over = true;
    this.unwatch();
    const { rounds, setup } = this;
    const last = rounds.at(-1);
    const players = this.state.seats.map((state, seat): MatchResult['players'][number] => {
      const claim = last?.boards[seat].claim;
      const inRound = last?.verdict?.results[seat] ?? claim?.result ?? null;
      const outcome = winners.includes(seat) ? 'won' : 'lost';
      // The last round's winner can still lose the match, by leaving it.
      const differs = problem === null && inRound?.outcome !== outcome;
      const reason = outcome === 'won' ? 'lastStanding' : this.seats[seat].gone ? 'left' : 'beaten';
      return { ...state, stats: claim?.stats ?? {}, result: differs ? { outcome, reason } : inRound };
    });
    const { variant, hash, rulesVersion = 1 } = setup.stack;
    const winner = winners.at(0) ?? null;
    const styles = tableStyles(['pieces', 'lines', 'attack', 'score'], statStylesOf(setup.stack));
    const result: MatchResult = {
      id: null,
      variant,
      hash,
      winner,
      winners,
      problem,
      rounds: rounds.length,
      players,
      ...styles,
    };
    const own = this.round && isHooked(this.round.stack) && { stack: pin(setup.stack) };
    const detail = { rulesVersion, ...own, stacks: this.seats.map(({ stack }) => stack), rounds };
    // Two who leave together have not earned a draw.
    const isAbandoned = winners.length !== 1 && this.seats.every(({ gone }) => gone);
    const ratedIn = problem === null && !isAbandoned ? setup.ratedIn() : undefined;
    const entrants = { players: this.seats.map(({ member }) => member.visitor?.id ?? null), ratedIn };
    this.untold = { result, dueAt: this.services.now() + STORING_MS };
    try {
      if (last && this.logBytes <= MOST_LOG_BYTES) {
        const id = await this.services.save(result, detail, setup.listed && problem === null, entrants);
        if (id !== null && ratedIn !== undefined) result.ratings = await this.services.ratingsOf(id);
        result.id = id;
      }
    } catch (error) {
      this.services.onError(error);
    }
    this.tell();
    setup.onChange();
  }

  private tell(): void {
    const { untold } = this;
    this.untold = undefined;
    if (untold) this.setup.onEnd(untold.result);
  }
}
