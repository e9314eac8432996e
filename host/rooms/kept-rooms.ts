// Kept rooms, between memory and the database. A stored room names the process that is its home. Another takes it over
// only once that one is gone, and by a write that only one can win.
import { isExpected, messageOf, Refusal } from '../../core/errors.ts';
import type { RoomSettings } from '../../core/match/protocol.ts';
import { isTemporary } from '../store/errors.ts';
import type { StoredRoom, StoredRooms } from '../store/rooms.ts';
import type { Directory } from './directory.ts';
import { Keeping } from './keeping.ts';
import type { Member } from './members.ts';
import type { Room } from './room.ts';
import type { RulesServices } from './room-rules.ts';

export interface KeptServices extends RulesServices {
  directory: Directory;
  stored: StoredRooms;
  /** Played in a kept room whose own game is no longer on offer. */
  standardGame: string;
  onError(error: unknown): void;
}

const ROOM_ID = /^[\da-f]{16}$/;

/** What a room's members are told when storage fails for a while. */
function refuseForNow(error: unknown): never {
  throw isTemporary(error) ? new Refusal('unreachable', { service: 'database' }, messageOf(error)) : error;
}

/** Says why a kept room's game cannot be played, or gives null. */
export function problemOf(variant: string, services: RulesServices): string | null {
  try {
    services.resolve(variant);
    return null;
  } catch (error) {
    if (!isExpected(error)) throw error;
    return `This server no longer offers the room's game, ${variant.slice(0, 200)}. ${error.message}`;
  }
}

export class KeptRooms {
  /** Writes and reviews take turns, so that an older one never lands last. */
  private turn: Promise<unknown> = Promise.resolve();
  private nextReview: Promise<void> | undefined;

  /** `onMoved` hears of a room that another process has taken over. */
  constructor(
    private readonly services: KeptServices,
    private readonly open: ReadonlyMap<string, Room>,
    private readonly onMoved: (room: Room) => void,
  ) {}

  /** The stored room, once its `home` is a process that runs. Undefined if nobody keeps such a room. */
  async claim(id: string): Promise<StoredRoom | undefined> {
    const { stored, directory } = this.services;
    const found = ROOM_ID.test(id) ? await stored.find(id) : undefined;
    if (!found || found.home === directory.home || !(await directory.isGone(found.home))) return found;
    await stored.move(id, found.home, directory.home);
    return stored.find(id);
  }

  revive(stored: StoredRoom, build: (settings: RoomSettings) => Room): Room {
    const { settings, bans } = stored.detail;
    const problem = problemOf(settings.variant, this.services);
    const room = build(problem ? { ...settings, variant: this.services.standardGame } : settings);
    for (const ban of bans) room.bans.add(ban, true);
    room.keeping = new Keeping(stored, () => void this.review());
    room.keeping.problem = problem;
    return room;
  }

  keep(room: Room, { visitor }: Member): Promise<void> {
    return this.inTurn(async () => {
      if (!visitor?.name) throw new Refusal('no-name', {}, 'Choose a name first.');
      if (room.isOwner({ visitor })) return;
      if (room.keeping)
        throw new Refusal('not-allowed', { action: 'keep' }, `${room.keeping.owner.name} already keeps this room.`);
      const stored = {
        id: room.id,
        owner: { id: visitor.id, name: visitor.name },
        home: this.services.directory.home,
        detail: { settings: room.rules.settings, bans: [] },
      };
      await this.services.stored.add(stored).catch(refuseForNow);
      room.keeping = new Keeping(stored, () => void this.review());
      room.bans.setOwned(true);
      room.keeping.noteBans(room.bans.owners);
    });
  }

  release(room: Room, member: Member): Promise<void> {
    return this.inTurn(async () => {
      if (!room.keeping) return;
      if (!room.isOwner(member))
        throw new Refusal('not-allowed', { action: 'keep' }, "Only the room's owner can give it up.");
      await this.services.stored.remove(room.id, room.keeping.owner.id).catch(refuseForNow);
      this.forget(room);
    });
  }

  /** Stores what owners have changed, and learns what other processes have. What fails waits for the next. */
  review(): Promise<void> {
    this.nextReview ??= this.inTurn(() => {
      this.nextReview = undefined;
      return this.compare();
    }).catch((error) => void (isTemporary(error) || this.services.onError(error)));
    return this.nextReview;
  }

  private async compare(): Promise<void> {
    const { stored, directory } = this.services;
    const rooms = [...this.open.values()].filter(({ keeping }) => keeping);
    if (rooms.length === 0) return;
    const heads = await stored.heads(rooms.map(({ id }) => id));
    for (const room of rooms) {
      const { keeping } = room;
      const head = heads.get(room.id);
      if (!head || !keeping) this.forget(room);
      else if (head.home !== directory.home) this.onMoved(room);
      else {
        room.changed ||= keeping.owner.name !== head.ownerName;
        keeping.owner.name = head.ownerName;
        const { detail, unsaved } = keeping;
        if (unsaved) await stored.save(room.id, directory.home, detail);
        keeping.saved = detail;
      }
    }
  }

  /** The room goes on as any other. */
  private forget(room: Room): void {
    room.keeping = undefined;
    room.bans.setOwned(false);
    room.changed = true;
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => {});
    return done;
  }
}
