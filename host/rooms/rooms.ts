// The rooms that live in this process.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ErrorData, errorFromData, errorToData, isExpected, messageOf, Refusal } from '../../core/errors.ts';
import type { ClientMessage, Hello, RoomListing, RoomSettings } from '../../core/match/protocol.ts';
import { isTemporary } from '../store/errors.ts';
import { Busy } from '../workers/pool.ts';
import { CommandQueue } from './command-queue.ts';
import { Connection, type Inbox, type Socket, type Visitor } from './connection.ts';
import type { Directory } from './directory.ts';
import { KeptRooms, type KeptServices } from './kept-rooms.ts';
import type { Member } from './members.ts';
import { firstName } from './names.ts';
import { type Pair, Pairing } from './pairing.ts';
import { Room, type RoomServices } from './room.ts';

export const TICK_MS = 16;
export const NO_ROOM = {
  code: 'not-found',
  values: { what: 'room' },
  message: 'There is no such room. One that nobody keeps closes an hour after its last member left.',
};
export const STOPPING = { code: 'stopping', values: {}, message: 'The server is shutting down.' };
const MOVED = { code: 'moved', values: {}, message: 'This room has moved to another server.' };
const FAILED = { code: 'server-failed', values: {}, message: 'The server failed to handle a message.' };
const MOST_ROOMS = 2000;
const HELLO_MS = 10_000;
const LAST_WORDS_MS = 2000;
const REVIEW_MS = 5000;
/** These never wait behind a slow command. */
const URGENT = new Set<ClientMessage['type']>(['play', 'leave']);

export type RoomsServices = Omit<RoomServices, 'kept'> & KeptServices;

export class Rooms {
  readonly kept: KeptRooms;
  private readonly rooms = new Map<string, Room>();
  /** Connections that have yet to join a room, and when each must. */
  private readonly strangers = new Map<Connection, number>();
  private timer: NodeJS.Timeout | undefined;
  private closing: Promise<void> | undefined;
  private reviewAt = 0;

  constructor(private readonly services: RoomsServices) {
    this.kept = new KeptRooms(services, this.rooms, (room) => void this.remove(room, MOVED, true));
  }

  get directory(): Directory {
    return this.services.directory;
  }

  get counts(): { rooms: number; matches: number; members: number } {
    const rooms = [...this.rooms.values()];
    const members = rooms.reduce((sum, room) => sum + room.members.people.length, 0);
    return { rooms: rooms.length, matches: rooms.filter(({ match }) => match).length, members };
  }

  /** Ticks by itself from now on. */
  run(): void {
    this.timer = setInterval(() => this.tick(), TICK_MS);
  }

  /** The first to join is its host, unless it is for a `pair`. */
  async create(settings: RoomSettings, pair?: Pair): Promise<RoomListing> {
    await this.services.prepare?.(settings.variant);
    const room = this.add(randomBytes(8).toString('hex'), settings);
    if (pair) room.pairing = new Pairing(room, pair);
    await this.directory.put(room.listing);
    return room.listing;
  }

  /** For a room that nobody has been told of. */
  async discard(id: string): Promise<void> {
    const room = this.rooms.get(id);
    if (room) await this.remove(room, NO_ROOM);
  }

  has(id: string): boolean {
    return this.rooms.has(id);
  }

  connect(id: string, socket: Socket, visitor: Visitor, address: string): Inbox {
    const { now, onError } = this.services;
    const connection = new Connection(socket, visitor, address);
    let greeted = false;
    let joined: { room: Room; member: Member } | undefined;
    this.strangers.set(connection, now() + HELLO_MS);
    connection.onClose = () => this.strangers.delete(connection);
    const fail = (error: unknown): void => {
      if (isExpected(error)) connection.dismiss(errorToData(error), error.code === MOVED.code);
      else if (isTemporary(error) || error instanceof Busy)
        connection.dismiss({ code: 'busy', values: {}, message: messageOf(error) }, true);
      else {
        onError(error);
        connection.dismiss(FAILED);
      }
    };
    const queue = new CommandQueue(fail);
    const take = (message: ClientMessage): void => {
      if (message.type === 'ping') connection.say({ type: 'pong', sent: message.sent, now: now() });
      else if (greeted === (message.type === 'hello'))
        throw new Refusal('not-now', { action: message.type }, 'A connection says hello first, and once.');
      else if (message.type === 'hello') {
        greeted = true;
        queue.add(async () => {
          joined = await this.join(id, connection, message);
        });
      } else if (joined && URGENT.has(message.type)) joined.room.hear(joined.member, message);
      else {
        const subject = message.type === 'handicap' ? `handicap ${message.member}` : undefined;
        queue.add(() => (connection.open ? joined?.room.hear(joined.member, message) : undefined), subject);
      }
    };
    return {
      message(text) {
        try {
          if (connection.open) take(connection.read(text, now()));
        } catch (error) {
          fail(error);
        }
      },
      closed: () => connection.closed(),
    };
  }

  tick(): void {
    const { onError, referees } = this.services;
    const now = this.services.now();
    if (now >= this.reviewAt) {
      this.reviewAt = now + REVIEW_MS;
      void this.kept.review();
    }
    for (const [connection, due] of this.strangers)
      if (now > due) connection.dismiss({ code: 'no-hello', values: {}, message: 'No hello came.' }, true);
    for (const room of this.rooms.values()) {
      try {
        room.tick(now);
        if (room.deserted) void this.remove(room, NO_ROOM);
      } catch (error) {
        onError(error);
        void this.remove(room, {
          code: 'server-failed',
          values: {},
          message: 'The server failed, and closed this room.',
        });
      }
    }
    referees.tick();
  }

  /** Stores the matches as far as they got, and tells everyone. */
  close(): Promise<void> {
    this.closing ??= (async () => {
      const end = performance.now() + LAST_WORDS_MS;
      do {
        for (const { match } of this.rooms.values()) match?.stop(STOPPING.message);
        await sleep(this.counts.matches > 0 ? TICK_MS : 0);
        this.tick();
      } while (this.counts.matches > 0 && performance.now() < end);
      clearInterval(this.timer);
      await Promise.race([this.kept.review(), sleep(LAST_WORDS_MS, undefined, { ref: false })]);
      for (const connection of this.strangers.keys()) connection.dismiss(STOPPING, true);
      // A kept room's members find it again at another process, or at this one's successor.
      const removals = [...this.rooms.values()].map((room) => this.remove(room, STOPPING, room.keeping !== undefined));
      await Promise.all([...removals, this.services.referees.close()]);
    })();
    return this.closing;
  }

  /** Undefined if the connection has closed meanwhile. */
  private async join(id: string, connection: Connection, hello: Hello) {
    const name = await firstName(hello, connection.visitor, this.services);
    if (!this.rooms.has(id) && !this.closing) await this.revive(id);
    if (this.closing) throw new Busy(STOPPING.message);
    const room = this.rooms.get(id);
    if (!room) throw errorFromData(NO_ROOM);
    if (!connection.open) return undefined;
    const member = room.join(connection, hello, name);
    this.strangers.delete(connection);
    return { room, member };
  }

  private async revive(id: string): Promise<void> {
    const stored = await this.kept.claim(id);
    if (stored) await this.services.prepare?.(stored.detail.settings.variant);
    if (!stored || this.rooms.has(id)) return;
    if (stored.home !== this.directory.home) throw errorFromData(MOVED);
    this.kept.revive(stored, (settings) => this.add(id, settings));
  }

  /** In a full process, the room that has been empty longest makes way. */
  private add(id: string, settings: RoomSettings): Room {
    const { directory, onError } = this.services;
    const services = { ...this.services, kept: this.kept };
    const room = new Room(id, settings, services, (listing) => directory.put(listing).catch(onError));
    if (this.rooms.size >= MOST_ROOMS) {
      const [oldest] = [...this.rooms.values()].filter(({ idle }) => idle).sort((a, b) => a.usedAt - b.usedAt);
      if (oldest) void this.remove(oldest, NO_ROOM);
    }
    if (this.closing || this.rooms.size >= MOST_ROOMS)
      throw new Busy('The server has no space for another room now. Try again in a moment.');
    this.rooms.set(id, room);
    return room;
  }

  private remove(room: Room, why: ErrorData, retry = false): Promise<void> {
    this.rooms.delete(room.id);
    room.match?.stop(why.message);
    for (const { connection } of room.members.all) connection?.dismiss(why, retry);
    return this.directory.remove(room.id).catch(this.services.onError);
  }
}
