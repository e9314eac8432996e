// What a round's members see of its boards: all of them, and for each member who asks, one more closely.

import type { Result } from '../../core/engine/state.ts';
import { isSameJson } from '../../core/json.ts';
import type { Field, ServerMessage } from '../../core/match/protocol.ts';
import { type SketchChange, Sketcher } from '../../core/match/sketch.ts';
import type { Session } from '../../core/timeline/session.ts';
import { CROWD_RATES, isCrowd, Pacer } from './traffic.ts';

/** Frames between sketches. A person's inputs come every 6, so a board that is followed can change no more often. */
const EVERY = { followed: 6, few: 8, many: 15 };
const FEW_BOARDS = 4;
/** With more boards in play, each is sent too seldom for its falling piece to mean anything. */
const MOST_WITH_PIECES = 32;
/** A crowd's boards are drawn small, so their drawings get this many times less than an equal share. */
const CROWD_DRAWINGS = 8;

export interface Scene {
  boards: readonly { session: Session; result: Result | null }[];
  /** What the match's plugins show beside a seat's board, or with none, to everyone. */
  fields(seat?: number): Field[];
}

interface Followed {
  sketcher: Sketcher;
  pacer: Pacer;
  connections: Set<number>;
}

export class BoardFeed {
  private readonly sketchers: Sketcher[];
  /** Only a crowd has one. */
  private readonly pacer: Pacer | undefined;
  /** By seat. */
  private readonly followed = new Map<number, Followed>();
  /** The seats whose results have been sent. */
  private readonly ended = new Set<number>();
  private fields: Field[] = [];
  private nextSeat = 0;
  private sketchAt = -Infinity;
  private followAt = -Infinity;

  /** A message with no `connection` is for every member. */
  constructor(
    private readonly seats: number,
    private readonly send: (text: string, connection?: number) => void,
  ) {
    const shares = isCrowd(seats) ? seats * CROWD_DRAWINGS : seats;
    this.sketchers = Array.from({ length: seats }, () => new Sketcher(shares));
    if (isCrowd(seats)) this.pacer = new Pacer(CROWD_RATES.boards / 60, (CROWD_RATES.boards / 60) * EVERY.many);
  }

  /** Sends a new connection what the changes so far add up to. */
  greet(connection: number): void {
    const { fields } = this;
    const boards = this.sketchers.map((sketcher) => sketcher.whole());
    this.say({ type: 'boards', boards, whole: true, ...(fields.length > 0 && { fields }) }, [connection]);
  }

  /** In place of the board that it followed before. A seat that the round lacks counts as none. */
  follow(connection: number, seat: number | null): void {
    for (const [each, { connections }] of this.followed)
      if (connections.delete(connection) && connections.size === 0) this.followed.delete(each);
    if (seat === null || seat >= this.seats) return;
    const followed = this.followed.get(seat) ?? {
      sketcher: new Sketcher(isCrowd(this.seats) ? this.seats : 1),
      pacer: new Pacer(isCrowd(this.seats) ? CROWD_RATES.followed / 60 : Infinity, CROWD_RATES.followed),
      connections: new Set(),
    };
    this.followed.set(seat, followed);
    followed.connections.add(connection);
    this.say({ type: 'followed', seat, board: followed.sketcher.whole(), whole: true }, [connection]);
  }

  /** The frame at which `tell` next has something to do. */
  get dueAt(): number {
    return Math.min(this.sketchAt, this.followed.size > 0 ? this.followAt : Infinity);
  }

  /** Sends what is due. `clock` is in frames, and negative in the countdown. The last picture never waits. */
  tell(clock: number, look: () => Scene, isLast = false): void {
    if (isLast || clock >= this.sketchAt) this.sketchAll(clock, look(), isLast);
    if (this.followed.size > 0 && (isLast || clock >= this.followAt)) this.sketchFollowed(clock, look(), isLast);
  }

  private say(message: ServerMessage, connections: Iterable<number | undefined>): string {
    const text = JSON.stringify(message);
    for (const connection of connections) this.send(text, connection);
    return text;
  }

  private sketchAll(clock: number, scene: Scene, isLast: boolean): void {
    this.sketchAt = clock + (this.seats <= FEW_BOARDS ? EVERY.few : EVERY.many);
    const pacer = isLast ? undefined : this.pacer;
    if (pacer?.isFree(clock) === false) return;
    const boards = scene.boards.map((): SketchChange | 0 => 0);
    const fields = scene.fields();
    const news = isSameJson(fields, this.fields) ? {} : { fields };
    this.fields = fields;
    pacer?.pay(JSON.stringify({ type: 'boards', boards, ...news }), clock);
    const withPiece = scene.boards.filter(({ result }) => !result).length <= MOST_WITH_PIECES;
    for (const seat of this.inTurn(scene)) {
      const { session, result } = scene.boards[seat];
      boards[seat] = this.sketchers[seat].change(session, result, { withPiece, shown: scene.fields(seat) });
      if (result) this.ended.add(seat);
      else this.nextSeat = seat + 1;
      if (boards[seat] !== 0) pacer?.pay(JSON.stringify(boards[seat]), clock);
      if (pacer?.isFree(clock) === false) break;
    }
    if (news.fields || boards.some((change) => change !== 0))
      this.say({ type: 'boards', boards, ...news }, [undefined]);
  }

  /** Boards that have just ended, and then the others from where the last message stopped. */
  private inTurn({ boards }: Scene): number[] {
    const seats = boards.map((_, index) => (this.nextSeat + index) % boards.length);
    const isNews = (seat: number): boolean => boards[seat].result !== null && !this.ended.has(seat);
    return seats.some(isNews) ? [...seats.filter(isNews), ...seats.filter((seat) => !isNews(seat))] : seats;
  }

  private sketchFollowed(clock: number, scene: Scene, isLast: boolean): void {
    this.followAt = clock + EVERY.followed;
    for (const [seat, { sketcher, pacer, connections }] of this.followed) {
      if (!isLast && !pacer.isFree(clock)) continue;
      const { session, result } = scene.boards[seat];
      const board = sketcher.change(session, result, { shown: scene.fields(seat) });
      if (board !== 0) pacer.pay(this.say({ type: 'followed', seat, board }, connections), clock);
    }
  }
}
