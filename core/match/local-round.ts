// One round with the real referee and no network: on one screen, in a test, or in `check`.
import type { FieldValue } from '../engine/display.ts';
import type { Fault } from '../errors.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import { finish } from '../steps.ts';
import { frameOf, type LogEntry } from '../timeline/log.ts';
import type { Occupant } from './bot-levels.ts';
import { applyInput } from './lockstep.ts';
import { Referee, type RoundRecord } from './referee.ts';
import type { Seat, SeatSetup } from './seat.ts';
import { stackForSeat } from './stacks.ts';

export interface LocalSetup {
  seed: number;
  stack: Stack;
  /** `bot` is null for a person. */
  seats: ({ bot: Occupant | null } & Pick<SeatSetup, 'handling' | 'listener'>)[];
  /** Hears `console.log` in the match hooks. */
  onLog?(plugin: string, text: string): void;
}

/** The constructor throws a `Refusal` or a `PluginFault` for a round that cannot begin. A message takes six frames. */
export class LocalRound {
  private readonly referee: Referee;

  constructor(sandbox: Sandbox, { seed, stack, seats, onLog }: LocalSetup) {
    const setups = seats.map(({ bot, ...own }, seat) => ({
      ...(bot ?? { pace: null }),
      ...own,
      stack: stackForSeat(stack, seat, {}),
    }));
    this.referee = new Referee({ seed, stack, seats: setups, isLocal: true }, () => {}, onLog);
    finish(this.referee.open(sandbox));
  }

  get seats(): readonly Seat[] {
    return this.referee.seats;
  }

  get frame(): number {
    return this.referee.clock;
  }

  /** Set once the round is over. */
  get record(): RoundRecord | undefined {
    return this.referee.record;
  }

  /** Of a board's plugin or a match hook, if that is what ended the round. */
  get fault(): Fault | undefined {
    return this.referee.fault;
  }

  fields(seat?: number): ReadonlyMap<string, FieldValue> {
    return this.referee.fields(seat);
  }

  /** A key, a change of handling or an answer. The round first runs on to its time. */
  apply(seat: number, entry: LogEntry): void {
    this.tick(frameOf(entry.time) - this.frame);
    const { timeline, result } = this.seats[seat];
    if (!this.record && !result) applyInput(timeline, entry);
  }

  tick(frames = 1): void {
    const { referee } = this;
    for (let left = frames; left > 0 && !referee.record; left--) finish(referee.advance(++referee.clock));
  }

  close(): void {
    this.referee.stop('The round was left.');
  }
}
