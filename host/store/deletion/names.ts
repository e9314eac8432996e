// Taking a deleted player's name out of what belongs to others too.
import { setImmediate } from 'node:timers/promises';
import type { MatchSummary } from '../../../core/api/matches.ts';
import { accountKey } from '../keys.ts';
import { nameKey } from '../names.ts';
import type { RoomDetail } from '../rooms.ts';
import type { Db } from '../tables.ts';

const DELETED_NAME = 'Deleted player';
const ROWS_AT_ONCE = 100;

interface Seat {
  match: string;
  seat: number;
}

/** A `MatchSummary` as JSON, without the names of these seats. */
export function withoutNames(summary: string, seats: number[]): string {
  if (seats.length === 0) return summary;
  const match: MatchSummary = JSON.parse(summary);
  for (const seat of seats) match.players[seat].name = DELETED_NAME;
  return JSON.stringify(match);
}

/** It starts again if another of the match's players is being deleted too, and wrote first. */
async function eraseSeat(db: Db, match: string, seat: number): Promise<void> {
  const row = await db.selectFrom('matches').select('summary').where('id', '=', match).executeTakeFirst();
  if (!row) return;
  const { numUpdatedRows } = await db
    .updateTable('matches')
    .set({ summary: withoutNames(row.summary, [seat]) })
    .where('id', '=', match)
    .where('summary', '=', row.summary)
    .executeTakeFirst();
  if (numUpdatedRows === 0n) await eraseSeat(db, match, seat);
}

/** In order of id, so that two deletions cannot each wait for the other. */
async function eraseAll(db: Db, found: Seat[]): Promise<void> {
  if (found.length === 0) return;
  await db.transaction().execute(async (each) => {
    for (const { match, seat } of found.toSorted((a, b) => (a.match < b.match ? -1 : 1))) {
      await eraseSeat(each, match, seat);
      await each.deleteFrom('match_players').where('match', '=', match).where('seat', '=', seat).execute();
    }
  });
}

export async function eraseFromMatches(db: Db, player: string): Promise<void> {
  const own = db.selectFrom('match_players').select(['match', 'seat']).where('player', '=', player).limit(ROWS_AT_ONCE);
  for (let seats = await own.execute(); seats.length > 0; seats = await own.execute()) {
    await eraseAll(db, seats);
    await setImmediate();
  }
}

/** Between these times, a seat with no known player counts as theirs if it has one of their `names`. */
export async function eraseFromOldMatches(db: Db, names: string[], since: number, until: number): Promise<void> {
  if (names.length === 0) return;
  const keys = names.map(nameKey);
  // A room numbers a name that comes twice, as from a second tab.
  const isTheirs = (name: string) => [name, name.replace(/ \(\d+\)$/, '')].some((each) => keys.includes(nameKey(each)));
  const seatsIn = async (id: string, summary: string): Promise<Seat[]> => {
    const { players }: MatchSummary = JSON.parse(summary);
    const named = players.flatMap(({ name, bot }, seat) => (!bot && isTheirs(name) ? seat : []));
    if (named.length === 0) return [];
    const known = await db.selectFrom('match_players').select('seat').where('match', '=', id).execute();
    return named.filter((seat) => !known.some((row) => row.seat === seat)).map((seat) => ({ match: id, seat }));
  };
  for (const listed of [0, 1]) {
    for (let last = { created_at: since, id: '' }; ; await setImmediate()) {
      const { created_at, id } = last;
      const rows = await db
        .selectFrom('matches')
        .select(['id', 'created_at', 'summary'])
        .where('listed', '=', listed)
        .where('created_at', '>=', created_at)
        .where('created_at', '<', until)
        .where((eb) => eb.or([eb('created_at', '>', created_at), eb('id', '>', id)]))
        .orderBy('created_at')
        .orderBy('id')
        .limit(ROWS_AT_ONCE)
        .execute();
      const seats: Seat[] = [];
      for (const row of rows) seats.push(...(await seatsIn(row.id, row.summary)));
      await eraseAll(db, seats);
      if (rows.length < ROWS_AT_ONCE) break;
      last = rows[rows.length - 1];
    }
  }
}

/** The bans of other players' kept rooms go on holding. */
export async function eraseFromBans(db: Db, player: string): Promise<void> {
  const key = accountKey(player);
  for (let after = ''; ; await setImmediate()) {
    const rooms = db.selectFrom('rooms').select(['id', 'detail']).where('id', '>', after);
    const rows = await rooms.orderBy('id').limit(ROWS_AT_ONCE).execute();
    for (const row of rows.filter(({ detail }) => detail.includes(key))) {
      const detail: RoomDetail = JSON.parse(row.detail);
      for (const ban of detail.bans) if (ban.keys.includes(key)) ban.name = DELETED_NAME;
      const unchanged = db.updateTable('rooms').where('id', '=', row.id).where('detail', '=', row.detail);
      await unchanged.set({ detail: JSON.stringify(detail) }).execute();
    }
    if (rows.length < ROWS_AT_ONCE) return;
    after = rows[rows.length - 1].id;
  }
}
