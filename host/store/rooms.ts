// The rooms that players keep.
import { ROOM_LIMITS, type RoomSettings } from '../../core/match/protocol.ts';
import { Conflict } from './errors.ts';
import { lockPlayer } from './players.ts';
import type { Db } from './tables.ts';

export interface StoredBan {
  name: string;
  /** Digests of what the room knew them by. */
  keys: string[];
}

export interface RoomDetail {
  settings: RoomSettings;
  bans: StoredBan[];
}

export interface StoredRoom {
  id: string;
  owner: { id: string; name: string };
  /** The process that last held it. */
  home: string;
  detail: RoomDetail;
}

export class StoredRooms {
  constructor(private readonly db: Db) {}

  /** Safe to repeat when its answer was lost. */
  add({ id, owner, home, detail }: StoredRoom): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      await lockPlayer(db, owner.id);
      const others = db.selectFrom('rooms').select('id').where('owner', '=', owner.id).where('id', '!=', id);
      const limit = ROOM_LIMITS.kept;
      if ((await others.execute()).length >= limit)
        throw new Conflict(
          'over-limit',
          { what: 'kept-rooms', limit },
          `A player keeps at most ${limit} rooms. Give one up under "Rooms" first.`,
        );
      const row = { owner: owner.id, home, detail: JSON.stringify(detail), created_at: Date.now() };
      await db
        .insertInto('rooms')
        .values({ id, ...row })
        .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
        .execute();
    });
  }

  async find(id: string): Promise<StoredRoom | undefined> {
    return (await this.where('rooms.id', id)).at(0);
  }

  /** The oldest first. */
  ownedBy(owner: string): Promise<StoredRoom[]> {
    return this.where('owner', owner);
  }

  /** By id. */
  async heads(ids: string[]): Promise<Map<string, { home: string; ownerName: string }>> {
    const rows = await this.rooms.select(['rooms.id', 'home', 'name']).where('rooms.id', 'in', ids).execute();
    return new Map(rows.map(({ id, home, name }) => [id, { home, ownerName: name ?? '' }]));
  }

  /** Does nothing if its home is no longer `from`. */
  async move(id: string, from: string, to: string): Promise<void> {
    await this.db.updateTable('rooms').set({ home: to }).where('id', '=', id).where('home', '=', from).execute();
  }

  /** Does nothing if its home is another. */
  async save(id: string, home: string, detail: RoomDetail): Promise<void> {
    const update = this.db.updateTable('rooms').set({ detail: JSON.stringify(detail) });
    await update.where('id', '=', id).where('home', '=', home).execute();
  }

  /** False if this player keeps no such room. */
  async remove(id: string, owner: string): Promise<boolean> {
    const removal = this.db.deleteFrom('rooms').where('id', '=', id).where('owner', '=', owner);
    return (await removal.executeTakeFirst()).numDeletedRows > 0n;
  }

  /** A player who is banned from the server keeps none, until the ban is lifted. */
  private get rooms() {
    return this.db.selectFrom('rooms').innerJoin('players', 'players.id', 'rooms.owner').where('banned', '=', 0);
  }

  private async where(column: 'rooms.id' | 'owner', value: string): Promise<StoredRoom[]> {
    const query = this.rooms.select(['rooms.id', 'owner', 'name', 'home', 'detail']).where(column, '=', value);
    return (await query.orderBy('rooms.created_at').execute()).map(({ id, owner, name, home, detail }) => ({
      id,
      owner: { id: owner, name: name ?? '' },
      home,
      detail: JSON.parse(detail),
    }));
  }
}
