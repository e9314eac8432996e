// Taking a deleted player's name out of what belongs to others too.
import { setImmediate } from 'node:timers/promises';
import type { MatchSummary } from '../../../core/api/matches.ts';
import { accountKey } from '../keys.ts';
import { nameKey } from '../names.ts';
import type { RoomDetail } from '../rooms.ts';
import { inSlices } from '../slices.ts';
import type { Db } from '../tables.ts';

const DELETED_NAME = 'Deleted player';
const ROWS_AT_ONCE = 200;

/** A `MatchSummary` as JSON, without the names of these seats. */
export function withoutNames(summary: string, seats: number[]): string {
  if (seats.length === 0) return summary;
  const match: MatchSummary = JSON.parse(summary);
  for (const seat of seats) match.players[seat].name = DELETED_NAME;
  return JSON.stringify(match);
}

/** It starts again if another of the match's players is being deleted too, and wrote first. */
async function eraseSeats(db: Db, match: string, seats: number[]): Promise<void> {
  const row = await db.selectFrom('matches').select('summary').where('id', '=', match).executeTakeFirst();
  if (!row) return;
  const { numUpdatedRows } = await db
    .updateTable('matches')
    .set({ summary: withoutNames(row.summary, seats) })
    .where('id', '=', match)
    .where('summary', '=', row.summary)
    .executeTakeFirst();
  if (numUpdatedRows === 0n) await eraseSeats(db, match, seats);
}

export async function eraseFromMatches(db: Db, player: string): Promise<void> {
  const own = db.selectFrom('match_players').select(['match', 'seat']).where('player', '=', player);
  for (let rows = await own.limit(ROWS_AT_ONCE).execute(); rows.length > 0; ) {
    await inSlices(rows, async ({ match, seat }) => {
      await eraseSeats(db, match, [seat]);
      await db.deleteFrom('match_players').where('match', '=', match).where('seat', '=', seat).execute();
    });
    rows = await own.limit(ROWS_AT_ONCE).execute();
  }
}

/** A seat with no known player counts as theirs if it has one of their `names`, and was taken after they came. */
export async function eraseFromOldMatches(db: Db, names: string[], since: number): Promise<void> {
  if (names.length === 0) return;
  const keys = names.map(nameKey);
  // A room numbers a name that comes twice, as from a second tab.
  const isTheirs = (name: string) => [name, name.replace(/ \(\d+\)$/, '')].some((each) => keys.includes(nameKey(each)));
  const erase = async ({ id, summary }: { id: string; summary: string }): Promise<void> => {
    const { players }: MatchSummary = JSON.parse(summary);
    const named = players.flatMap(({ name, bot }, seat) => (!bot && isTheirs(name) ? seat : []));
    if (named.length === 0) return;
    const known = await db.selectFrom('match_players').select('seat').where('match', '=', id).execute();
    const seats = named.filter((seat) => !known.some((row) => row.seat === seat));
    if (seats.length > 0) await eraseSeats(db, id, seats);
  };
  for (const listed of [0, 1]) {
    for (let last = { created_at: since, id: '' }; ; await setImmediate()) {
      const { created_at, id } = last;
      const rows = await db
        .selectFrom('matches')
        .select(['id', 'created_at', 'summary'])
        .where('listed', '=', listed)
        .where('created_at', '>=', created_at)
        .where((eb) => eb.or([eb('created_at', '>', created_at), eb('id', '>', id)]))
        .orderBy('created_at')
        .orderBy('id')
        .limit(ROWS_AT_ONCE)
        .execute();
      await inSlices(rows, erase);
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
