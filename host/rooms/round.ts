// One round on a referee's thread: its orders, its boards, and what its members are told.

import { type BoardMessage, type Field, type Mail, type Play, timeAfter } from '../../core/match/protocol.ts';
import { Referee, type RoundRecord, type RoundSetup } from '../../core/match/referee.ts';
import type { Sandbox } from '../../core/sandbox/machine.ts';
import { frameOf } from '../../core/timeline/log.ts';
import { SLEEP } from '../workers/scheduler.ts';
import { BoardFeed, type Scene } from './board-feed.ts';
import { CROWD_RATES, isCrowd } from './traffic.ts';

/** What is meant for a `connection` that has been replaced goes nowhere. */
export type Order =
  | { type: 'attach'; connection: number; seat: number | null }
  | { type: 'follow'; connection: number; seat: number | null }
  | { type: 'detach'; seat: number }
  | { type: 'play'; seat: number; play: Play }
  | { type: 'forfeit'; seat: number }
  | { type: 'stop'; problem: string };

/** A message with no `connection` is for every member. `startsAt` comes once the boards are open. */
export type Report = { startsAt: number } | { text: string; connection?: number } | { record: RoundRecord };

const COUNTDOWN_MS = 3000;
const STEP_FRAMES = 2;
/** A round ends once it has been this far behind for this long. After a stall of the server it has time to catch up. */
const BEHIND = { frames: 12 * 60, for: 3 * 60 };
const SYNC_FRAMES = 30;
const FIELDS_FRAMES = 8;
const STOPPED = { outcome: 'lost', reason: 'stopped' } as const;

/** What a seat's player has been told, and is yet to be. */
interface Place {
  connection?: number;
  mail: Mail[];
  syncAt: number;
  /** As JSON. */
  fields: string;
  fieldsAt: number;
}

/** For a round that has no boards to show. */
export function voidRound(problem: string): RoundRecord {
  return { seed: 0, verdict: null, problem, boards: [] };
}

export class Round {
  /** Each with the time at which it was given. */
  readonly orders: [at: number, order: Order][] = [];
  /** The latest time that its boards have caught up with. */
  reached = Infinity;
  /** While it sleeps: the time until which it has nothing to do, unless it is given an order. */
  sleepsUntil: number | undefined;

  private readonly referee: Referee;
  private readonly places: Place[];
  private readonly feed: BoardFeed;
  private frame = 0;
  private behindSince = Infinity;

  constructor(
    setup: RoundSetup,
    private readonly report: (report: Report) => void,
  ) {
    this.places = setup.seats.map(() => ({ mail: [], syncAt: 0, fields: '[]', fieldsAt: 0 }));
    this.feed = new BoardFeed(setup.seats.length, (text, connection) => report({ text, connection }));
    this.referee = new Referee(setup, (seat, mail) => this.places[seat].mail.push(mail));
  }

  /** `now` is the time up to which `orders` is complete. Both may move on while a plugin runs. */
  *play(sandbox: Sandbox, now: () => number): Generator<typeof SLEEP | undefined, RoundRecord> {
    const { referee, orders } = this;
    for (const _ of referee.open(sandbox)) {
      for (const [, order] of orders) if (order.type === 'stop') return voidRound(order.problem);
      yield;
    }
    const startsAt = now() + COUNTDOWN_MS;
    const frameAt = (at: number): number => Math.max(0, frameOf(timeAfter(at - startsAt)));
    this.report({ startsAt });
    this.showBoards(now() - startsAt);
    for (;;) {
      const time = now();
      const clock = frameAt(time);
      for (const [at, order] of orders.splice(0)) this.obey(order, frameAt(at));
      referee.clock = Math.max(referee.clock, clock);
      const advances = this.frame < clock;
      if (advances) {
        this.frame = Math.min(clock, this.frame + STEP_FRAMES);
        for (const _ of referee.advance(this.frame)) yield;
      }
      this.keepUp(clock);
      this.tell(clock);
      this.showBoards(time - startsAt);
      if (referee.record) return referee.record;
      this.reached = this.frame === clock ? time : startsAt + (this.frame * 1000) / 60;
      if (this.frame < clock || time < now() || orders.length > 0) yield;
      else {
        // What an order has done to a board is judged only as the boards advance.
        this.sleepsUntil = startsAt + (Math.min(this.dueAt(clock), advances ? Infinity : clock + 1) * 1000) / 60;
        yield SLEEP;
        this.frame = Math.max(this.frame, frameAt(this.reached));
      }
    }
  }

  /** Nothing was due until the time `idleUntil`. */
  wake(idleUntil: number): void {
    this.sleepsUntil = undefined;
    this.reached = idleUntil;
  }

  /** The first frame that calls for work. In the countdown it is negative. */
  private dueAt(clock: number): number {
    let frame = this.feed.dueAt;
    for (const { number, dueAt, astray } of this.referee.seats) {
      const { syncAt, connection } = this.places[number];
      frame = Math.min(frame, Math.max(clock + 1, dueAt), astray && connection !== undefined ? syncAt : Infinity);
    }
    return frame;
  }

  /** `clock` is the round's frame when the order was given. */
  private obey(order: Order, clock: number): void {
    const { referee, places } = this;
    if (referee.record) return;
    referee.clock = Math.max(referee.clock, clock);
    if (order.type === 'stop') referee.stop(order.problem);
    else if (order.type === 'play') referee.seats[order.seat].take(order.play, clock);
    else if (order.type === 'follow') this.feed.follow(order.connection, order.seat);
    else if (order.type === 'forfeit') referee.seats[order.seat].forfeit(this.frame);
    else {
      const { seat } = order;
      const connection = order.type === 'attach' ? order.connection : undefined;
      if (seat !== null) {
        referee.seats[seat].unplug();
        places[seat].connection = connection;
        this.sync(seat);
      }
      if (connection !== undefined) {
        this.feed.follow(connection, null);
        this.feed.greet(connection);
      }
    }
  }

  private keepUp(clock: number): void {
    this.behindSince = clock - this.frame > BEHIND.frames ? Math.min(this.behindSince, clock) : Infinity;
    if (clock - this.behindSince > BEHIND.for)
      this.referee.stop('The server could not keep up: these plugins and bots need more time than this room can have.');
  }

  private tell(clock: number): void {
    const { referee, places } = this;
    const { record } = referee;
    for (let seat = 0; seat < places.length; seat++) {
      const { connection, mail, syncAt } = places[seat];
      if (record || (referee.seats[seat].astray && clock >= syncAt)) this.sync(seat);
      else if (connection !== undefined) {
        const fields = this.newFields(seat, clock);
        if (mail.length > 0 || fields) this.say({ type: 'mail', mail, fields }, connection);
      }
      if (mail.length > 0) mail.length = 0;
    }
  }

  /** What is shown beside a player's own board, if that has changed. It does not wait for the board's turn in a crowd. */
  private newFields(seat: number, clock: number): Field[] | undefined {
    const place = this.places[seat];
    if (clock < place.fieldsAt) return undefined;
    const fields = this.fields(seat);
    const [before, json] = [place.fields, fields.length > 0 ? JSON.stringify(fields) : '[]'];
    const wait = json !== before && isCrowd(this.places.length) ? (60 * json.length) / CROWD_RATES.ownFields : 0;
    place.fields = json;
    place.fieldsAt = clock + Math.max(FIELDS_FRAMES, wait);
    return json === before ? undefined : fields;
  }

  private fields(seat?: number): Field[] {
    const fields = this.referee.fields(seat);
    return fields.size > 0 ? [...fields] : [];
  }

  private say(message: BoardMessage, connection?: number): void {
    this.report({ text: JSON.stringify(message), connection });
  }

  private sync(seat: number): void {
    const place = this.places[seat];
    place.mail.length = 0;
    if (place.connection === undefined) return;
    const { seats, record } = this.referee;
    const sync = seats[seat].sync(record ? (record.verdict?.results[seat] ?? STOPPED) : seats[seat].knockedOut);
    // A long log is sent less often.
    const bytesAFrame = isCrowd(seats.length) ? CROWD_RATES.corrections / 60 : 1000;
    place.syncAt = this.referee.clock + SYNC_FRAMES + sync.log.length / bytesAFrame;
    const fields = this.fields(seat);
    const isShown = fields.length > 0 || place.fields !== '[]';
    place.fields = JSON.stringify(fields);
    this.say({ ...sync, ...(isShown && { fields }) }, place.connection);
  }

  /** `ms` is the time since the round's start. A crowd's first pictures go out during the countdown. */
  private showBoards(ms: number): void {
    const { seats, record } = this.referee;
    const look = (): Scene => ({
      boards: seats.map(({ session, result }, seat) => ({ session, result: record?.verdict?.results[seat] ?? result })),
      fields: (seat) => this.fields(seat),
    });
    this.feed.tell(Math.floor((ms * 60) / 1000), look, record !== undefined);
  }
}
