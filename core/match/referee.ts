// One round as it is played: every board, the delivery of messages, and the limits. It has no clock of its own.

import { toBase64 } from '../base64.ts';
import type { FieldValue } from '../engine/display.ts';
import { type Result, SUBFRAMES } from '../engine/state.ts';
import { type Fault, formatFault, PluginFault, Refusal } from '../errors.ts';
import { type Outcome, outcomeOf } from '../replay/replay.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import type { Steps } from '../steps.ts';
import { Allowance } from './allowance.ts';
import type { Mail } from './protocol.ts';
import { type Letter, MatchRules, type RulesSetup } from './rules.ts';
import { Seat, type SeatSetup } from './seat.ts';
import type { Verdict } from './verdict.ts';

const LONGEST_FRAMES = 60 * 60 * 60;
/** Frames after the last person is out: when the bots begin to tire, and when the round is decided as it stands. */
const BOTS_ALONE = { tire: 15 * 60, stop: 90 * 60 };
const MOST_LOG_BYTES = 8 * 2 ** 20;
/** A message is stamped this many frames ahead, and further while a player's connection is slow. */
const LEAST_LEAD = 6;
const MOST_LEAD = 36;
/** What one board may send. Each message counts for its JSON and `envelope` more. */
const SENDING = { bytesAFrame: 400, atOnce: 100_000, envelope: 100 };

export interface RoundSetup {
  seed: number;
  /** The room's. Each seat's is this with its handicap. */
  stack: Stack;
  seats: SeatSetup[];
  /** The players' inputs are made on the boards directly, so nothing is waited for. */
  isLocal?: boolean;
}

export interface RoundRecord {
  seed: number;
  /** null when there is a `problem`. */
  verdict: Verdict | null;
  problem: string | null;
  /** By seat. With the seat's stack and the seed, each is a replay. `log` is in base64. */
  boards: {
    side: string;
    frames: number;
    claim: Outcome;
    log: string;
    /** Set if its player left, or was put out, at `frames`. */
    gaveUp?: Result;
  }[];
  /** What the match hooks showed to everyone at the end. Left out if nothing. */
  fields?: Record<string, FieldValue>;
}

export class Referee {
  readonly seats: Seat[] = [];
  /** Set once, when the round is over. */
  record: RoundRecord | undefined;
  /** The server's frame, as last told. */
  clock = 0;

  /** Of a board's plugin or a match hook, if that is what ended the round. */
  fault: Fault | undefined;

  private rules: MatchRules | undefined;
  /** The match's own, and then each seat's. */
  private readonly allowances: Allowance[];
  /** A plugin that has sent more than that. */
  private flooder: string | undefined;
  private stamp = 0;
  /** Set once only bots are in play. */
  private lastFrame: number | undefined;

  /** `onMail` hears each message as it is stamped, and `onLog` what the match hooks log. */
  constructor(
    private readonly setup: RoundSetup,
    private readonly onMail: (seat: number, mail: Mail) => void,
    private readonly onLog: RulesSetup['log'] = () => {},
  ) {
    this.allowances = [null, ...setup.seats].map(() => new Allowance(SENDING.bytesAFrame, SENDING.atOnce));
  }

  /** A board at a time. Throws a `Refusal` for a round that cannot be played. */
  *open(sandbox: Sandbox): Steps<void> {
    const { seats, setup } = this;
    const { seed, stack } = setup;
    for (const [seat, own] of setup.seats.entries()) {
      seats.push(new Seat(sandbox, { seat, seats: setup.seats.length }, seed, own));
      this.refuseFault(seats[seat].result?.fault);
      yield;
    }
    const isJudged = stack.entries.some(({ plugin }) => 'match.judge' in plugin.manifest.hooks);
    if (seats.length > 1 && !isJudged && new Set(seats.map(({ side }) => side)).size < 2)
      throw new Refusal('one-team', {}, 'Everyone is on the same team. Put someone on another.');
    try {
      this.rules = new MatchRules({
        ...{ sandbox, stack, seed, boards: seats, log: this.onLog },
        post: (letter) => this.post(letter),
        stopBoard: (seat, result) => seats[seat].knockOut(result),
      });
      this.rules.advance();
    } catch (error) {
      if (error instanceof PluginFault) this.refuseFault(error.fault);
      throw error;
    }
  }

  /** What the match hooks show to everyone, or beside one board. */
  fields(seat?: number): ReadonlyMap<string, FieldValue> {
    return this.rules?.fields(seat) ?? new Map();
  }

  /** Runs the boards as far as `frame`, which is behind `clock` only when the server is. */
  *advance(frame: number): Steps<void> {
    for (const seat of this.seats) {
      if (this.record) return;
      seat.advance(frame, this.setup.isLocal ? 0 : undefined);
      this.inspect(seat);
      yield;
    }
    if (!this.record) this.follow(this.rules as MatchRules, frame);
    if (frame > LONGEST_FRAMES) this.stop('Nobody had won after an hour, which is the limit for a round.');
  }

  /** Ends the round with no winner. */
  stop(problem: string): void {
    this.finish(null, problem);
  }

  /** With no room to explain it to, the fault is thrown as it is. */
  private refuseFault(fault: Fault | undefined): void {
    if (!fault) return;
    if (this.setup.isLocal) throw new PluginFault(fault);
    throw new Refusal(fault.code, fault.values, `A plugin failed as the round began.\n${formatFault(fault)}`);
  }

  /** Fresh bots seldom lose, and some games cannot be lost. True once their time is up. */
  private hurryBots(frame: number): boolean {
    const { seats } = this;
    if (this.lastFrame === undefined) {
      if (seats.some(({ bot, result }) => !bot && !result)) return false;
      this.lastFrame = frame + BOTS_ALONE.stop;
      for (const { bot } of seats) if (bot) bot.tiresAt = frame + BOTS_ALONE.tire;
    }
    // A board that has just ended is about to be judged.
    return frame >= this.lastFrame && !seats.some(({ result, frame: ended }) => result && ended === frame);
  }

  private finish(verdict: Verdict | null, problem: string | null): void {
    if (this.record) return;
    const boards = this.seats.map(({ session, side, stopped, knockedOut }) => {
      session.close();
      const board = { side, frames: session.frame, claim: outcomeOf(session), log: toBase64(session.log.bytes) };
      return stopped && !knockedOut ? { ...board, gaveUp: stopped } : board;
    });
    const fields = this.fields().size > 0 && { fields: Object.fromEntries(this.fields()) };
    this.record = { seed: this.setup.seed, verdict, problem, boards, ...fields };
    this.rules?.close();
  }

  private fail(fault: Fault): void {
    this.fault ??= fault;
    this.stop(`A plugin failed, which ended the match.\n${formatFault(fault)}`);
  }

  private inspect({ result, session }: Seat): void {
    if (result?.fault) this.fail(result.fault);
    if (session.log.at > MOST_LOG_BYTES)
      this.stop('The plugins sent one board more than the limit of 8 MB of messages.');
  }

  /** Lets the rules catch up with the boards, and ends the round if they say so. */
  private follow(rules: MatchRules, frame: number): void {
    try {
      rules.advance();
      if (!rules.verdict && this.hurryBots(frame)) rules.callTime();
    } catch (error) {
      if (!(error instanceof PluginFault)) throw error;
      this.fail(error.fault);
    }
    if (this.flooder) this.stop(`The plugin "${this.flooder}" sent messages faster than the limit of 24 KB a second.`);
    if (rules.verdict) this.finish(rules.verdict, null);
  }

  private post({ plugin, sender, message, to, frame }: Letter): void {
    const { seats, allowances, clock, setup } = this;
    // The match may tell each board as much as a board may send.
    const cost = (SENDING.envelope + JSON.stringify(message).length) * (sender < 0 ? to.length / seats.length : 1);
    if (!allowances[sender + 1].spend(cost, clock)) this.flooder ??= plugin;
    if (this.flooder) return;
    // One lead for all, so that a slow connection buys no time that the others lack.
    const delay = Math.max(0, ...seats.map((seat) => (seat.result ? 0 : seat.delay)));
    const lead = setup.isLocal ? 1 : Math.min(MOST_LEAD, LEAST_LEAD + Math.ceil(delay));
    this.stamp = Math.max(this.stamp, frame + LEAST_LEAD, clock + lead);
    const mail: Mail = { kind: 'message', plugin, sender, message, time: this.stamp * SUBFRAMES };
    for (const number of to) {
      if (seats[number].result) continue;
      seats[number].post(mail);
      this.onMail(number, mail);
    }
  }
}
