// The rooms that live in this process.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ErrorData, errorFromData, errorToData, isExpected, Refusal } from '../../core/errors.ts';
import type { RoomListing, RoomSettings } from '../../core/match/protocol.ts';
import { Busy } from '../workers/pool.ts';
import { Connection, type Inbox, type Socket, type Visitor } from './connection.ts';
import type { Directory } from './directory.ts';
import type { Member } from './members.ts';
import { Room, type RoomServices } from './room.ts';

export const TICK_MS = 16;
export const NO_ROOM = {
  code: 'not-found',
  values: { what: 'room' },
  message: 'There is no such room. It may have closed when its last member left.',
};
export const STOPPING = { code: 'stopping', values: {}, message: 'The server is shutting down.' };
const MOST_ROOMS = 2000;
const HELLO_MS = 10_000;
const LAST_WORDS_MS = 2000;

export interface RoomsServices extends RoomServices {
  directory: Directory;
}

export class Rooms {
  private readonly rooms = new Map<string, Room>();
  /** Connections that have yet to say hello, and when each must. */
  private readonly strangers = new Map<Connection, number>();
  private timer: NodeJS.Timeout | undefined;
  private closing: Promise<void> | undefined;

  constructor(private readonly services: RoomsServices) {}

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

  /** The first to join is its host. */
  async create(settings: RoomSettings): Promise<RoomListing> {
    if (this.closing || this.rooms.size >= MOST_ROOMS)
      throw new Busy('The server has no space for another room now. Try again in a moment.');
    const { directory, onError } = this.services;
    const id = randomBytes(8).toString('hex');
    const room = new Room(id, settings, this.services, (listing) => directory.put(listing).catch(onError));
    await directory.put(room.listing);
    this.rooms.set(id, room);
    return room.listing;
  }

  has(id: string): boolean {
    return this.rooms.has(id);
  }

  connect(id: string, socket: Socket, visitor: Visitor, address: string): Inbox {
    const { now, onError } = this.services;
    const connection = new Connection(socket, visitor, address);
    let joined: { room: Room; member: Member } | undefined;
    this.strangers.set(connection, now() + HELLO_MS);
    connection.onClose = () => this.strangers.delete(connection);
    const take = (text: string): void => {
      const message = connection.read(text, now());
      if (message.type === 'ping') connection.say({ type: 'pong', sent: message.sent, now: now() });
      else if (message.type !== 'hello' && joined) joined.room.hear(joined.member, message);
      else if (message.type !== 'hello' || joined)
        throw new Refusal('not-now', { action: message.type }, 'A connection says hello first, and once.');
      else {
        const room = this.rooms.get(id);
        if (!room) throw errorFromData(NO_ROOM);
        if (this.closing) throw errorFromData(STOPPING);
        joined = { room, member: room.join(connection, message) };
        this.strangers.delete(connection);
      }
    };
    return {
      message(text) {
        try {
          if (connection.open) take(text);
        } catch (error) {
          if (!isExpected(error)) onError(error);
          connection.dismiss(
            isExpected(error)
              ? errorToData(error)
              : { code: 'server-failed', values: {}, message: 'The server failed to handle a message.' },
          );
        }
      },
      closed: () => connection.closed(),
    };
  }

  tick(): void {
    const { now, onError, referees } = this.services;
    for (const [connection, due] of this.strangers)
      if (now() > due) connection.dismiss({ code: 'no-hello', values: {}, message: 'No hello came.' }, true);
    for (const room of this.rooms.values()) {
      try {
        room.tick();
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
      for (const connection of this.strangers.keys()) connection.dismiss(STOPPING);
      const removals = [...this.rooms.values()].map((room) => this.remove(room, STOPPING));
      await Promise.all([...removals, this.services.referees.close()]);
    })();
    return this.closing;
  }

  private remove(room: Room, why: ErrorData): Promise<void> {
    this.rooms.delete(room.id);
    room.match?.stop(why.message);
    for (const { connection } of room.members.all) connection?.dismiss(why);
    return this.directory.remove(room.id).catch(this.services.onError);
  }
}
