// Carries a player's connection from the process that has their socket to the one that has their room.
// Nothing is ever sent again: when a message may have been lost the connection ends, and the client rejoins.
import { Allowance } from '../../core/match/allowance.ts';
import { ROOM_LIMITS } from '../../core/match/protocol.ts';
import { type Connection, type Inbox, Line, type Visitor } from '../rooms/line.ts';
import { NO_ROOM, type Rooms } from '../rooms/rooms.ts';
import type { Door } from '../server/services/services.ts';
import { BEAT_MS, type SharedDirectory } from './directory.ts';
import type { Bus } from './redis.ts';

const OUT_OF_TOUCH = 'The server that holds this room cannot be reached.';
const DEAD = 'The server that held this room has stopped, so its match is over. Open a new room to play again.';
/** What a message counts as beyond its length, so that empty ones are not free. */
const OVERHEAD = 100;

type Parcel =
  // To the room's process.
  | [kind: 'open', line: number, room: string, visitor: Visitor]
  | [kind: 'message', line: number, text: string]
  | [kind: 'closed', line: number]
  // To the socket's. `drop` is for a connection that the room's process does not have.
  | [kind: 'send', line: number, text: string]
  | [kind: 'close' | 'drop', line: number];

/** All that this process has to do with one other. */
interface Peer {
  /** Sockets here, whose rooms are there. */
  lines: Map<number, { line: Line; connection: Connection }>;
  /** Sockets there, whose rooms are here. */
  inboxes: Map<number, Inbox>;
  outbox: Parcel[];
}

export class Relay implements Door {
  private readonly peers = new Map<string, Peer>();
  private readonly timer = setInterval(() => this.lookAround().catch(() => {}), BEAT_MS);
  private flushing: NodeJS.Immediate | undefined;
  private closing = false;

  private constructor(
    private readonly bus: Bus,
    private readonly directory: SharedDirectory,
    private readonly rooms: Rooms,
  ) {
    bus.on('down', () => {
      for (const home of this.peers.keys()) this.part(home);
    });
  }

  static async open(bus: Bus, directory: SharedDirectory, rooms: Rooms): Promise<Relay> {
    const relay = new Relay(bus, directory, rooms);
    await bus.listen(`relay:${directory.home}`, (text) => {
      const [from, parcels]: [string, Parcel[]] = JSON.parse(text);
      for (const parcel of parcels) relay.take(from, parcel);
    });
    await directory.beat();
    return relay;
  }

  connect(id: string, connection: Connection, visitor: Visitor): Inbox {
    if (this.rooms.has(id)) return this.rooms.connect(id, connection, visitor);
    const line = new Line(connection, visitor);
    // The room has tighter limits. This one keeps a flood out of Redis until its refusal comes back.
    const bytes = new Allowance(64, 8 * ROOM_LIMITS.messageBytes);
    const early: string[] = [];
    let pass = (text: string): void => void early.push(text);
    const attach = (home: string): void => {
      const { lines } = this.peer(home);
      lines.set(line.id, { line, connection });
      line.onClose = () => lines.delete(line.id) && this.post(home, ['closed', line.id]);
      pass = (text) => this.post(home, ['message', line.id, text]);
      this.post(home, ['open', line.id, id, visitor]);
      for (const text of early.splice(0)) pass(text);
    };
    this.directory.locate(id).then(
      (found) => {
        if (!line.open) return;
        if (found?.alive && this.bus.up && !this.closing) attach(found.home);
        else if (found?.alive || !this.directory.sure) line.dismiss(OUT_OF_TOUCH, true);
        else line.dismiss(found ? DEAD : NO_ROOM);
      },
      () => line.dismiss(OUT_OF_TOUCH, true),
    );
    return {
      message(text) {
        if (!bytes.spend(text.length + OVERHEAD, performance.now())) line.dismiss('Too many messages.');
        if (line.open) pass(text);
      },
      closed: () => line.closed(),
    };
  }

  /** Those who are only passing through come back by another process, and their matches go on. */
  async close(): Promise<void> {
    this.closing = true;
    clearInterval(this.timer);
    for (const { lines } of this.peers.values())
      for (const { line } of lines.values()) line.dismiss('The server is shutting down.', true);
    await this.rooms.close();
    await this.flush();
  }

  private take(from: string, parcel: Parcel): void {
    const { lines, inboxes } = this.peer(from);
    const id = parcel[1];
    const [inbox, here] = [inboxes.get(id), lines.get(id)];
    if (parcel[0] === 'open' && this.bus.up) {
      const connection: Connection = {
        send: (text) => this.post(from, ['send', id, text]),
        close: () => inboxes.delete(id) && this.post(from, ['close', id]),
        // The socket's process watches for a slow reader.
        buffered: 0,
      };
      inboxes.set(id, this.rooms.connect(parcel[2], connection, parcel[3]));
    } else if (parcel[0] === 'message') {
      if (inbox) inbox.message(parcel[2]);
      else this.post(from, ['drop', id]);
    } else if (parcel[0] === 'closed') {
      inboxes.delete(id);
      inbox?.closed();
    } else if (parcel[0] === 'send') {
      if (here) here.line.send(parcel[2]);
      else this.post(from, ['closed', id]);
    } else if (parcel[0] === 'close') {
      lines.delete(id);
      here?.connection.close();
      here?.line.closed();
    } else if (parcel[0] === 'drop') here?.line.dismiss(OUT_OF_TOUCH, true);
  }

  private peer(home: string): Peer {
    const peer = this.peers.get(home) ?? { lines: new Map(), inboxes: new Map(), outbox: [] };
    this.peers.set(home, peer);
    return peer;
  }

  /** All that one turn of the event loop has for a process goes as one message. */
  private post(home: string, parcel: Parcel): void {
    this.peer(home).outbox.push(parcel);
    this.flushing ??= setImmediate(() => this.flush());
  }

  private async flush(): Promise<void> {
    this.flushing = undefined;
    const sending = [...this.peers].map(async ([home, { outbox }]) => {
      if (outbox.length === 0) return;
      const text = JSON.stringify([this.directory.home, outbox.splice(0)]);
      const heard = await this.bus.send(`relay:${home}`, text).catch(() => 0);
      if (heard === 0) this.part(home);
    });
    await Promise.all(sending);
  }

  /** Ends every connection with that process, either way. */
  private part(home: string, dead = false): void {
    const { lines, inboxes } = this.peer(home);
    for (const { line } of lines.values()) line.dismiss(dead ? DEAD : OUT_OF_TOUCH, !dead);
    for (const [id, inbox] of inboxes) {
      this.post(home, ['drop', id]);
      inbox.closed();
    }
    inboxes.clear();
  }

  /** A machine that loses power closes no connection, so only its lease shows that it is gone. */
  private async lookAround(): Promise<void> {
    for (const [home, { lines, inboxes, outbox }] of this.peers) {
      if (lines.size + inboxes.size + outbox.length === 0) this.peers.delete(home);
      else if (this.directory.sure && !(await this.directory.isAlive(home))) this.part(home, true);
    }
  }
}
