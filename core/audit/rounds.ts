// The rounds of an audit, for a stack with match hooks. The referee is the one that rooms use.

import { Bot } from '../bot/bot.ts';
import type { Effect } from '../engine/effects.ts';
import type { Fault } from '../errors.ts';
import { Referee, type RoundRecord } from '../match/referee.ts';
import type { Seat } from '../match/seat.ts';
import { stackForSeat } from '../match/stacks.ts';
import { streamSeed } from '../random.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import type { Steps } from '../steps.ts';
import type { Session } from '../timeline/session.ts';
import type { Transcript } from './transcript.ts';
import { MINUTE, masher } from './trials.ts';

export interface RoundTrial {
  seed: number;
  /** By seat, the part of the round that the bot plays before random keys take over and soon lose. null: no input. */
  botUntil: (number | null)[];
  /** Then the players who remain leave, one at a time. */
  frames: number;
  /** Its part of the time that an audit may take, on top of the games'. */
  timeShare: number;
}

/** The first seat saves up for attacks, which most match rules act on. The others are cheaper, and play to survive. */
const STRENGTH = { first: 3, others: 2 };

export const ROUND_TRIALS: readonly RoundTrial[] = [
  { seed: 1, botUntil: [1, 0.5], frames: MINUTE, timeShare: 0.3 },
  { seed: 2, botUntil: [0.3, 0.8, 0, 0.5], frames: MINUTE, timeShare: 0.4 },
  { seed: 3, botUntil: [null, null, null], frames: 5 * MINUTE, timeShare: 0.1 },
];

export interface PlayedRound {
  record: RoundRecord;
  frames: number;
  /** By seat. */
  stacks: Stack[];
  fault: Fault | undefined;
  /** The board that failed, if the fault is not a match hook's. */
  faulty: Session | undefined;
  cutShort: boolean;
}

/** A function that makes one frame's inputs, given how much of the round has passed. */
function playerFor({ session, number }: Seat, botUntil: number | null): (passed: number) => void {
  if (botUntil === null) return () => {};
  // Every seat is dealt the same pieces, so without tastes of their own the bots would all play one game.
  const manner = { seed: streamSeed(session.seed, `#seat ${number}`), mistakes: () => 0 };
  const strength = number === 0 ? STRENGTH.first : STRENGTH.others;
  const [bot, mash] = [new Bot(session, { strength, manner }), masher(session, `#audit ${number}`)];
  return (passed) => (passed < botUntil ? bot.act() : mash());
}

/** `timeUsed` goes from 0 to 1. Throws a `Refusal` or a `PluginFault` for a round that cannot begin. */
export function* playRound(
  sandbox: Sandbox,
  stack: Stack,
  { seed, botUntil, frames }: RoundTrial,
  timeUsed: () => number,
  transcript: Transcript,
): Steps<PlayedRound> {
  const stacks = botUntil.map((_, seat) => stackForSeat(stack, seat, {}));
  const listener = (effect: Effect): void => transcript.hear(effect);
  const referee = new Referee(
    { seed, stack, seats: stacks.map((own) => ({ stack: own, pace: null, listener })), isLocal: true },
    () => {},
    (plugin, text) => transcript.add(plugin, text),
  );
  const { seats } = referee;
  const isOn = (): boolean => referee.record === undefined;
  try {
    yield* referee.open(sandbox);
    const players = seats.map((seat) => playerFor(seat, botUntil[seat.number]));
    while (isOn()) {
      // By the time too, so that a slow round still gets as far as boards that lose.
      const passed = Math.max(referee.clock / frames, timeUsed());
      if (passed >= 1) break;
      for (const { number, result } of seats) if (!result) players[number](passed);
      yield* referee.advance(++referee.clock);
    }
    const cutShort = isOn() && referee.clock < frames;
    // A round whose boards have all ended cannot go on, so `ended` and a last `judge` are always tried.
    for (const seat of seats) {
      if (!isOn()) break;
      seat.forfeit(referee.clock);
      yield* referee.advance(++referee.clock);
    }
    referee.stop('The round did not end, though every player had left.');
    const faulty = seats.find(({ result }) => result?.fault && result.fault === referee.fault)?.session;
    return {
      record: referee.record as RoundRecord,
      frames: referee.clock,
      stacks,
      fault: referee.fault,
      faulty,
      cutShort,
    };
  } finally {
    referee.stop('The round was left.');
  }
}
