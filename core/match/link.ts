// A member's side of a room: it connects, comes back after a drop, and keeps what the server has said.
import {
  type ClientMessage,
  type Field,
  type Hello,
  PROTOCOL_VERSION,
  ROOM_LIMITS,
  type RoomState,
  type RoundStart,
  type ServerMessage,
  timeAfter,
} from './protocol.ts';
import { applyRoomChange } from './room-change.ts';
import { applyChange, type Sketch } from './sketch.ts';

const PING_MS = 2000;
/** With no answer for this long, a connection is taken to be half open. */
const SILENCE_MS = 8000;
const STALL_MS = 2000;
const RETRY_MS = 500;
const CLOCK_SAMPLES = 8;

export interface Wire {
  send(text: string): void;
  close(): void;
}

export interface LinkSettings {
  /** Opens a socket. None of `on` may be called before this returns. */
  dial(on: { open(): void; message(text: string): void; close(): void }): Wire;
  /** In milliseconds, from any origin. */
  now(): number;
  hello: Omit<Hello, 'type' | 'version'>;
  /** Called once the link has taken the message in, and with none when only `status` has changed. */
  onChange(message?: ServerMessage): void;
}

export class RoomLink {
  status: 'connecting' | 'open' | 'closed' = 'connecting';
  /** Why it is closed. */
  problem = '';
  you = -1;
  room: RoomState | undefined;
  /** The latest, which may be over. */
  round: RoundStart | undefined;
  /** By seat. */
  boards: Sketch[] = [];
  /** What the match's plugins show to everyone. */
  fields: Field[] = [];
  /** The board that `follow` asked for, until the round is over or is joined again. */
  followed: { seat: number; sketch?: Sketch } | undefined;

  private wire: Wire | undefined;
  /** Whether `round` came on this connection. Inputs made for another would spoil the server's count. */
  private inRound = false;
  /** Changes that were already on their way count from a sketch that has been dropped. */
  private awaitsFollowed = false;
  private dialAt = 0;
  private lostAt: number | undefined;
  private tickedAt = 0;
  private pingAt = 0;
  private askedAt: number | undefined;
  /** The server's clock less ours. The quickest round trip gives the truest. */
  private samples: { trip: number; offset: number }[] = [];
  private offset = 0;

  constructor(private readonly settings: LinkSettings) {
    this.tick();
  }

  /** The round's time at `moment`, in sixteenths of a frame. It is negative in the countdown. */
  timeAt(moment: number): number {
    return timeAfter(moment + this.offset - (this.round?.startsAt ?? Infinity));
  }

  /** Dropped while there is no connection. */
  send(message: ClientMessage): void {
    if (message.type === 'play' && !this.inRound) return;
    if (this.status === 'open') this.wire?.send(JSON.stringify(message));
  }

  /** Asks for one board at full rate, or for none. */
  follow(seat: number | null): void {
    this.followed = seat === null ? undefined : { seat };
    this.awaitsFollowed = true;
    this.send({ type: 'follow', seat });
  }

  /** Call it a few times a second. */
  tick(): void {
    const now = this.settings.now();
    // While this side was stalled, an answer may have come that it has yet to read.
    if (this.askedAt !== undefined && now - this.tickedAt > STALL_MS) this.askedAt = now;
    this.tickedAt = now;
    if (this.status === 'closed') return;
    if (!this.wire) {
      if (now >= this.dialAt) this.dial();
    } else if (this.askedAt !== undefined && now - this.askedAt > SILENCE_MS) {
      this.lose();
    } else if (this.status === 'open' && now >= this.pingAt) {
      this.pingAt = now + (this.samples.length < CLOCK_SAMPLES / 2 ? PING_MS / 8 : PING_MS);
      this.askedAt ??= now;
      this.send({ type: 'ping', sent: now });
    }
  }

  /** Without a `leave` first, the member's place waits a while. */
  close(problem = ''): void {
    this.hangUp();
    this.status = 'closed';
    this.problem = problem;
    this.settings.onChange();
  }

  /** Takes the same place on a new connection, by which the server learns of a new cookie. */
  reconnect(): void {
    if (this.status === 'open') this.lose();
  }

  private dial(): void {
    this.askedAt = this.settings.now();
    const hello: Hello = { type: 'hello', version: PROTOCOL_VERSION, changes: true, ...this.settings.hello };
    const wire: Wire = this.settings.dial({
      open: () => wire.send(JSON.stringify(hello)),
      message: (text) => this.wire === wire && this.take(JSON.parse(text)),
      close: () => this.wire === wire && this.lose(),
    });
    this.wire = wire;
  }

  private hangUp(): void {
    const { wire } = this;
    this.wire = undefined;
    wire?.close();
  }

  private lose(why = 'The connection to the server was lost.'): void {
    const now = this.settings.now();
    this.lostAt ??= now;
    if (now - this.lostAt > ROOM_LIMITS.returnMs) {
      this.close(why);
      return;
    }
    this.hangUp();
    this.dialAt = now + RETRY_MS;
    this.status = 'connecting';
    this.settings.onChange();
  }

  /** A change of the room is passed on as the state that it leads to. */
  private take(given: ServerMessage): void {
    const message: ServerMessage =
      given.type === 'roomChange' && this.room ? { type: 'room', room: applyRoomChange(this.room, given) } : given;
    const now = this.settings.now();
    this.askedAt = undefined;
    if (message.type === 'welcome') {
      this.status = 'open';
      this.you = message.you;
      this.inRound = false;
      this.lostAt = undefined;
      this.samples = [];
      this.offset = message.now - now;
      this.pingAt = now;
      this.tick();
    } else if (message.type === 'pong') {
      const trip = now - message.sent;
      this.samples = [...this.samples.slice(1 - CLOCK_SAMPLES), { trip, offset: message.now + trip / 2 - now }];
      this.offset = this.samples.reduce((best, each) => (each.trip < best.trip ? each : best)).offset;
    } else if (message.type === 'room') {
      this.room = message.room;
      // A kept room that has outlived its server knows nothing of the last round.
      if (!this.room.match && !this.room.result) this.round = undefined;
    } else if (message.type === 'round') {
      this.round = message;
      this.inRound = true;
      this.boards = [];
      this.fields = [];
      this.followed = undefined;
    } else if (message.type === 'boards' && (message.whole || this.boards.length > 0)) {
      this.boards = message.boards.map((change, seat) =>
        change === 0 ? this.boards[seat] : applyChange(this.boards[seat], change),
      );
      this.fields = message.fields ?? this.fields;
    } else if (message.type === 'followed' && message.seat === this.followed?.seat) {
      if (message.whole) this.awaitsFollowed = false;
      if (message.board !== 0 && !this.awaitsFollowed)
        this.followed.sketch = applyChange(this.followed.sketch, message.board);
    } else if (message.type === 'closed') {
      if (message.retry) this.lose(message.message);
      else this.close(message.message);
    }
    this.settings.onChange(message);
  }
}
