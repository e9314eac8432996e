// One round: every board, the messages between them, and the result. It knows no rule of attack, and has no clock.

import { SUBFRAMES } from '../engine/state.ts';
import { formatFault, Refusal } from '../errors.ts';
import { type Outcome, outcomeOf } from '../replay/replay.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Steps } from '../steps.ts';
import { Allowance } from './allowance.ts';
import { toBase64 } from './lockstep.ts';
import type { Mail } from './protocol.ts';
import { Seat, type SeatSetup, type Sent } from './seat.ts';
import { judge, judgeByRanking, type Verdict } from './verdict.ts';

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
  seats: SeatSetup[];
}

export interface RoundRecord {
  seed: number;
  /** null when there is a `problem`. */
  verdict: Verdict | null;
  problem: string | null;
  /** By seat. With the seat's stack and the seed, each is a replay. `log` is in base64. */
  boards: { side: string; frames: number; claim: Outcome; log: string }[];
}

export class Referee {
  readonly seats: Seat[] = [];
  /** Set once, when the round is over. */
  record: RoundRecord | undefined;
  /** The server's frame, as last told. */
  clock = 0;

  private readonly senders: { allowance: Allowance; target: number }[] = [];
  private stamp = 0;
  /** Set once only bots are in play. */
  private lastFrame: number | undefined;

  /** `onMail` hears each message as it is stamped. */
  constructor(
    private readonly setup: RoundSetup,
    private readonly onMail: (seat: number, mail: Mail) => void,
  ) {}

  /** A board at a time. Throws a `Refusal` for a round that cannot be played. */
  *open(sandbox: Sandbox): Steps<void> {
    for (const [number, setup] of this.setup.seats.entries()) {
      this.seats.push(new Seat(sandbox, number, this.setup.seed, setup));
      this.senders.push({ allowance: new Allowance(SENDING.bytesAFrame, SENDING.atOnce), target: number });
      const fault = this.seats[number].result?.fault;
      if (fault)
        throw new Refusal(fault.code, fault.values, `A plugin failed as the round began.\n${formatFault(fault)}`);
      yield;
    }
    if (new Set(this.seats.map(({ side }) => side)).size < 2)
      throw new Refusal('one-team', {}, 'Everyone is on the same team. Put someone on another.');
  }

  /** Runs the boards as far as `frame`, which is behind `clock` only when the server is. */
  *advance(frame: number): Steps<void> {
    for (const seat of this.seats) {
      if (this.record) return;
      seat.advance(frame);
      this.inspect(seat);
      yield;
    }
    const verdict = judge(this.seats) ?? this.hurryBots(frame);
    if (verdict) this.finish(verdict, null);
    else if (frame > LONGEST_FRAMES) this.stop('Nobody had won after an hour, which is the limit for a round.');
  }

  /** Ends the round with no winner. */
  stop(problem: string): void {
    this.finish(null, problem);
  }

  /** Fresh bots seldom lose, and some games cannot be lost. Gives a verdict once their time is up. */
  private hurryBots(frame: number): Verdict | undefined {
    const { seats } = this;
    if (this.lastFrame === undefined) {
      if (seats.some(({ bot, result }) => !bot && !result)) return undefined;
      this.lastFrame = frame + BOTS_ALONE.stop;
      for (const { bot } of seats) if (bot) bot.tiresAt = frame + BOTS_ALONE.tire;
    }
    // A board that has just won is about to be given the round.
    if (frame < this.lastFrame || seats.some(({ result }) => result?.outcome === 'won')) return undefined;
    return judgeByRanking(seats, this.setup.seats[0].stack.ranking);
  }

  private finish(verdict: Verdict | null, problem: string | null): void {
    if (this.record) return;
    const boards = this.seats.map(({ session, side }) => {
      session.close();
      return { side, frames: session.frame, claim: outcomeOf(session), log: toBase64(session.log.bytes) };
    });
    this.record = { seed: this.setup.seed, verdict, problem, boards };
  }

  private inspect(seat: Seat): void {
    const fault = seat.result?.fault;
    if (fault) this.stop(`A plugin failed, which ended the match.\n${formatFault(fault)}`);
    if (seat.session.log.bytes.length > MOST_LOG_BYTES)
      this.stop('The plugins sent one board more than the limit of 8 MB of messages.');
    for (const sent of seat.outbox.splice(0)) if (!this.record) this.route(seat, sent);
  }

  private route(from: Seat, { plugin, message, to }: Sent): void {
    if (!this.senders[from.number].allowance.spend(SENDING.envelope + JSON.stringify(message).length, this.clock)) {
      this.stop(`The plugin "${plugin}" sent messages faster than the limit of 24 KB a second.`);
      return;
    }
    // One lead for all, so that a slow connection buys no time that the others lack.
    const delay = Math.max(0, ...this.seats.map((seat) => (seat.result ? 0 : seat.delay)));
    this.stamp = Math.max(this.stamp, this.clock + Math.min(MOST_LEAD, LEAST_LEAD + Math.ceil(delay)));
    const mail: Mail = { kind: 'message', plugin, sender: from.number, message, time: this.stamp * SUBFRAMES };
    const others = this.seats.filter((seat) => seat !== from && !seat.result);
    for (const seat of to === 'all' ? others : this.nextTarget(from, others)) {
      seat.post(mail);
      this.onMail(seat.number, mail);
    }
  }

  /** Each opponent in turn. */
  private nextTarget(from: Seat, others: Seat[]): Seat[] {
    const sender = this.senders[from.number];
    const opponents = others.filter(({ side }) => side !== from.side);
    const target = opponents.find(({ number }) => number > sender.target) ?? opponents.at(0);
    if (!target) return [];
    sender.target = target.number;
    return [target];
  }
}
