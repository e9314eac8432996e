// Whom a room turns away. An address is never banned, as a household or a school shares one.
import { Refusal } from '../../core/errors.ts';
import { ROOM_LIMITS, type RoomState } from '../../core/match/protocol.ts';
import type { StoredBan } from '../store/rooms.ts';

interface Ban extends StoredBan {
  id: number;
  /** Only these are stored with a kept room, and only its owner lifts them. */
  byOwner: boolean;
}

export class Bans {
  private all: Ban[] = [];
  private lastId = 0;

  get states(): RoomState['bans'] {
    return this.all.map(({ id, name }) => ({ id, name }));
  }

  get owners(): StoredBan[] {
    return this.all.filter(({ byOwner }) => byOwner).map(({ name, keys }) => ({ name, keys }));
  }

  covers(keys: string[]): boolean {
    return this.all.some((ban) => ban.keys.some((key) => keys.includes(key)));
  }

  add({ name, keys }: StoredBan, byOwner: boolean): void {
    const limit = ROOM_LIMITS.bans;
    if (this.all.length >= limit)
      throw new Refusal('over-limit', { what: 'bans', limit }, `A room holds at most ${limit} bans. Lift one first.`);
    this.all.push({ id: ++this.lastId, name, keys, byOwner });
  }

  /** One that has already been lifted is passed over. */
  lift(id: number, byOwner: boolean): void {
    if (!byOwner && this.all.some((ban) => ban.id === id && ban.byOwner))
      throw new Refusal('not-allowed', { action: 'unban' }, "Only the room's owner can lift that ban.");
    this.all = this.all.filter((ban) => ban.id !== id);
  }

  /** As the room gains an owner, or loses one. */
  setOwned(byOwner: boolean): void {
    for (const ban of this.all) ban.byOwner = byOwner;
  }
}
