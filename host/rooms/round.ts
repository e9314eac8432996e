// One round on a referee's thread: its share of the thread's time, and what its members are told.
import { Allowance } from '../../core/match/allowance.ts';
import type { Mail, Play, ServerMessage } from '../../core/match/protocol.ts';
import { Referee, type RoundRecord, type RoundSetup } from '../../core/match/referee.ts';
import { Sketcher } from '../../core/match/sketch.ts';
import type { Sandbox } from '../../core/sandbox/machine.ts';

/** What is meant for a `connection` that has been replaced goes nowhere. */
export type Order =
  | { type: 'attach'; connection: number; seat: number | null }
  | { type: 'detach'; seat: number }
  | { type: 'play'; seat: number; play: Play }
  | { type: 'forfeit'; seat: number }
  | { type: 'stop'; problem: string };

/** A message with no `connection` is for every member. */
export type Report = { text: string; connection?: number } | { record: RoundRecord };

/** A round may use half of its thread, and this much more at a stretch. Past that it waits while others run. */
const SHARE = 0.5;
const STRETCH_MS = 250;
const STEP_FRAMES = 2;
const MOST_BEHIND_FRAMES = 15 * 60;
const SYNC_FRAMES = 30;
const STOPPED = { outcome: 'lost', reason: 'stopped' } as const;

export class Round {
  private readonly referee: Referee;
  private readonly places: { connection?: number; mail: Mail[]; syncAt: number; sketcher: Sketcher }[];
  private readonly time = new Allowance(SHARE, STRETCH_MS);
  private frame = 0;
  private sketchAt = 0;

  /** `stopwatch` gives milliseconds, and measures only the work done. */
  constructor(
    sandbox: Sandbox,
    setup: RoundSetup,
    private readonly report: (report: Report) => void,
    private readonly stopwatch: () => number,
  ) {
    this.places = setup.seats.map(() => ({ mail: [], syncAt: 0, sketcher: new Sketcher() }));
    this.referee = new Referee(sandbox, setup, (seat, mail) => this.places[seat].mail.push(mail));
    this.sketch();
  }

  /** `clock` is the round's frame when the order was given. */
  obey(order: Order, clock: number): void {
    const { referee, places } = this;
    if (referee.record) return;
    referee.clock = Math.max(referee.clock, clock);
    if (order.type === 'stop') referee.stop(order.problem);
    else if (order.type === 'play') referee.seats[order.seat].take(order.play, clock);
    else if (order.type === 'forfeit') referee.seats[order.seat].forfeit(this.frame);
    else {
      const { seat } = order;
      const connection = order.type === 'attach' ? order.connection : undefined;
      if (seat !== null) {
        referee.seats[seat].unplug();
        places[seat].connection = connection;
        this.sync(seat);
      }
      if (connection !== undefined)
        this.say({ type: 'boards', boards: places.map(({ sketcher }) => sketcher.last ?? 0), whole: true }, connection);
    }
  }

  /** Returns true once the round is over. One that is `alone` on its thread may use all of it. */
  advance(clock: number, alone: boolean): boolean {
    const { referee, places } = this;
    referee.clock = Math.max(referee.clock, clock);
    for (let spent = 0; this.time.spend(spent, (clock * 1000) / 60) && this.frame < clock && !referee.record; ) {
      const start = this.stopwatch();
      this.frame = Math.min(clock, this.frame + STEP_FRAMES);
      referee.advance(this.frame);
      if (clock >= this.sketchAt) this.sketch();
      spent = (this.stopwatch() - start) * (alone ? SHARE : 1);
    }
    if (clock - this.frame > MOST_BEHIND_FRAMES)
      referee.stop('The server could not keep up: these plugins and bots need more time than a room may take.');
    const { record } = referee;
    for (const [seat, { connection, mail, syncAt }] of places.entries()) {
      if (record || (referee.seats[seat].astray && clock >= syncAt)) this.sync(seat);
      else if (mail.length > 0 && connection !== undefined) this.say({ type: 'mail', mail }, connection);
      mail.length = 0;
    }
    if (!record) return false;
    this.sketch();
    this.report({ record });
    return true;
  }

  private say(message: ServerMessage, connection?: number): void {
    this.report({ text: JSON.stringify(message), connection });
  }

  private sync(seat: number): void {
    const place = this.places[seat];
    place.mail.length = 0;
    if (place.connection === undefined) return;
    const { seats, record } = this.referee;
    const sync = seats[seat].sync(record ? (record.verdict?.results[seat] ?? STOPPED) : null);
    // A long log is sent less often.
    place.syncAt = this.referee.clock + SYNC_FRAMES + sync.log.length / 1000;
    this.say(sync, place.connection);
  }

  private sketch(): void {
    const { seats, record, clock } = this.referee;
    this.sketchAt = clock + (seats.length <= 4 ? 8 : 15);
    const boards = seats.map(({ session, result }, seat) =>
      this.places[seat].sketcher.change(session, record?.verdict?.results[seat] ?? result),
    );
    if (boards.some((change) => change !== 0)) this.say({ type: 'boards', boards });
  }
}
