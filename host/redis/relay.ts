// Carries a player's connection from the process that has their socket to the one that has their room.
// Nothing is ever sent again: when a message may have been lost the connection ends, and the client rejoins.
import { Allowance } from '../../core/match/allowance.ts';
import { ROOM_LIMITS } from '../../core/match/protocol.ts';
import type { Gateway } from '../http/services.ts';
import { Connection, type Inbox, type Socket, type Visitor } from '../rooms/connection.ts';
import { NO_ROOM, type Rooms, STOPPING } from '../rooms/rooms.ts';
import { BEAT_MS, type RedisDirectory } from './directory.ts';
import type { Bus } from './redis.ts';

const OUT_OF_TOUCH = {
  code: 'unreachable',
  values: { service: 'rooms' },
  message: 'The server that holds this room cannot be reached.',
};
const DEAD = {
  code: 'room-lost',
  values: {},
  message: 'The server that held this room has stopped, so its match is over. Open a new room to play again.',
};
/** What a message counts as beyond its length, so that empty ones are not free. */
const OVERHEAD = 100;

type Parcel =
  // To the room's process.
  | [kind: 'open', connection: number, room: string, visitor: Visitor, address?: string]
  | [kind: 'message', connection: number, text: string]
  | [kind: 'closed', connection: number]
  // To the socket's. `drop` is for a connection that the room's process does not have.
  | [kind: 'send', connection: number, text: string]
  | [kind: 'close' | 'drop', connection: number];

/** All that this process has to do with one other. */
interface Peer {
  /** Sockets here, whose rooms are there. */
  connections: Map<number, { connection: Connection; socket: Socket }>;
  /** Sockets there, whose rooms are here. */
  inboxes: Map<number, Inbox>;
  outbox: Parcel[];
}

export class Relay implements Gateway {
  private readonly peers = new Map<string, Peer>();
  private readonly timer = setInterval(() => this.lookAround().catch(() => {}), BEAT_MS);
  private flushing: NodeJS.Immediate | undefined;
  private closing = false;

  private constructor(
    private readonly bus: Bus,
    private readonly directory: RedisDirectory,
    private readonly rooms: Rooms,
  ) {
    bus.on('down', () => {
      for (const home of this.peers.keys()) this.part(home);
    });
  }

  static async open(bus: Bus, directory: RedisDirectory, rooms: Rooms): Promise<Relay> {
    const relay = new Relay(bus, directory, rooms);
    await bus.listen(`relay:${directory.home}`, (text) => {
      const [from, parcels]: [string, Parcel[]] = JSON.parse(text);
      for (const parcel of parcels) relay.take(from, parcel);
    });
    await directory.beat();
    return relay;
  }

  connect(id: string, socket: Socket, visitor: Visitor, address: string): Inbox {
    if (this.rooms.has(id)) return this.rooms.connect(id, socket, visitor, address);
    const connection = new Connection(socket, visitor, address);
    // The room has tighter limits. This one keeps a flood out of Redis until its refusal comes back.
    const bytes = new Allowance(64, 8 * ROOM_LIMITS.messageBytes);
    const early: string[] = [];
    let pass = (text: string): void => void early.push(text);
    const attach = (home: string): void => {
      if (home === this.directory.home) {
        const inbox = this.rooms.connect(id, socket, visitor, address);
        connection.onClose = inbox.closed;
        pass = inbox.message;
        return;
      }
      const { connections } = this.peer(home);
      connections.set(connection.id, { connection, socket });
      connection.onClose = () => connections.delete(connection.id) && this.post(home, ['closed', connection.id]);
      pass = (text) => this.post(home, ['message', connection.id, text]);
      this.post(home, ['open', connection.id, id, visitor, address]);
    };
    this.homeOf(id).then(
      ({ home, died }) => {
        if (!connection.open) return;
        if (home && this.bus.up && !this.closing) attach(home);
        else if (home || !this.directory.sure) connection.dismiss(OUT_OF_TOUCH, true);
        else connection.dismiss(died ? DEAD : NO_ROOM);
        if (connection.open) for (const text of early.splice(0)) pass(text);
      },
      () => connection.dismiss(OUT_OF_TOUCH, true),
    );
    return {
      message(text) {
        if (!bytes.spend(text.length + OVERHEAD, performance.now()))
          connection.dismiss({ code: 'too-often', values: { what: 'messages' }, message: 'Too many messages.' });
        if (connection.open) pass(text);
      },
      closed: () => connection.closed(),
    };
  }

  /** Those who are only passing through come back by another process, and their matches go on. */
  async close(): Promise<void> {
    this.closing = true;
    clearInterval(this.timer);
    for (const { connections } of this.peers.values())
      for (const { connection } of connections.values()) connection.dismiss(STOPPING, true);
    await this.rooms.close();
    await this.flush();
  }

  /** The process that has the room, or that is to revive it. */
  private async homeOf(id: string): Promise<{ home?: string; died?: boolean }> {
    const found = await this.directory.locate(id);
    if (found?.alive) return { home: found.home };
    return { home: (await this.rooms.kept.claim(id))?.home, died: found !== undefined };
  }

  private take(from: string, parcel: Parcel): void {
    const { connections, inboxes } = this.peer(from);
    const id = parcel[1];
    const [inbox, here] = [inboxes.get(id), connections.get(id)];
    if (parcel[0] === 'open' && this.bus.up) {
      const socket: Socket = {
        send: (text) => this.post(from, ['send', id, text]),
        close: () => inboxes.delete(id) && this.post(from, ['close', id]),
        // The socket's process watches for a slow reader.
        buffered: 0,
      };
      inboxes.set(id, this.rooms.connect(parcel[2], socket, parcel[3], parcel[4] ?? ''));
    } else if (parcel[0] === 'message') {
      if (inbox) inbox.message(parcel[2]);
      else this.post(from, ['drop', id]);
    } else if (parcel[0] === 'closed') {
      inboxes.delete(id);
      inbox?.closed();
    } else if (parcel[0] === 'send') {
      if (here) here.connection.send(parcel[2]);
      else this.post(from, ['closed', id]);
    } else if (parcel[0] === 'close') {
      connections.delete(id);
      here?.socket.close();
      here?.connection.closed();
    } else if (parcel[0] === 'drop') here?.connection.dismiss(OUT_OF_TOUCH, true);
  }

  private peer(home: string): Peer {
    const peer = this.peers.get(home) ?? { connections: new Map(), inboxes: new Map(), outbox: [] };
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

  /** Ends every connection with that process, either way. Those who come back learn whether their room lives on. */
  private part(home: string): void {
    const { connections, inboxes } = this.peer(home);
    for (const { connection } of connections.values()) connection.dismiss(OUT_OF_TOUCH, true);
    for (const [id, inbox] of inboxes) {
      this.post(home, ['drop', id]);
      inbox.closed();
    }
    inboxes.clear();
  }

  /** A machine that loses power closes no connection, so only its lease shows that it is gone. */
  private async lookAround(): Promise<void> {
    for (const [home, { connections, inboxes, outbox }] of this.peers) {
      if (connections.size + inboxes.size + outbox.length === 0) this.peers.delete(home);
      else if (await this.directory.isGone(home)) this.part(home);
    }
  }
}
