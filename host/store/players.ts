import { randomBytes, randomInt } from 'node:crypto';
import type { Account } from '../../core/api/site.ts';
import { Conflict, isDuplicate } from './errors.ts';
import { digest, newId } from './keys.ts';
import { nameKey } from './names.ts';
import { prepared } from './prepared.ts';
import { passStandings } from './standings.ts';
import type { Db, Tables } from './tables.ts';

/** No letter that is easily taken for another. Twenty of these hold about 98 bits. */
const CODE_LETTERS = 'ABCDEFGHJKMNPQRSTVWXYZ23456789';

function accountOf({ id, name, coins, banned, deleted }: Tables['players']): Account {
  return { id, name, coins, banned: banned === 1, ...(deleted === 1 && { deleted: true }) };
}

/** Keeps a banned player's name taken once they are deleted. No name has a line break, so it is no name's own key. */
export function heldNameKey(name: string): string {
  return `\n${digest(nameKey(name))}`;
}

function takenName(name: string): Conflict {
  return new Conflict(
    'duplicate',
    { what: 'name', name },
    `The name "${name}" is taken. Choose another, or enter your recovery code if it is yours.`,
  );
}

export function guestRow(id: string, now: number): Tables['players'] {
  return { id, name: null, name_key: null, coins: 0, paid_until: 0, banned: 0, deleted: 0, created_at: now };
}

function hashOfCode(code: string): string {
  return digest(code.toUpperCase().replace(/[\s-]/g, ''));
}

const lockRow = prepared((db, { id }: { id: string }) =>
  db
    .updateTable('players')
    .set((eb) => ({ coins: eb.ref('coins') }))
    .where('id', '=', id)
    .returningAll(),
);
const findBySecret = prepared((db, { hash, kind }: Pick<Tables['secrets'], 'hash' | 'kind'>) =>
  db
    .selectFrom('secrets')
    .innerJoin('players', 'players.id', 'secrets.player')
    .selectAll('players')
    .where('hash', '=', hash)
    .where('kind', '=', kind),
);

/** Holds the player's row until the transaction ends, so that what it reads next stays true. */
export async function lockAnyPlayer(db: Db, id: string): Promise<Tables['players']> {
  const [player] = (await lockRow(db, { id })).rows;
  if (!player) throw new Error('There is no such player to lock.');
  return player;
}

/** As `lockAnyPlayer`, for a write of theirs. One that was on its way as they were deleted is refused. */
export async function lockPlayer(db: Db, id: string): Promise<Tables['players']> {
  const player = await lockAnyPlayer(db, id);
  if (player.deleted) throw new Conflict('not-found', { what: 'player' }, 'This player has been deleted.');
  return player;
}

/**
 * Holds the row of the score's player, so that no ban, removal or change of owner can miss a copy being made.
 * Undefined if it has gone with its player.
 */
export async function lockScore(
  db: Db,
  id: string,
): Promise<{ state: Tables['scores']['state']; player: Tables['players'] } | undefined> {
  const read = () => db.selectFrom('scores').select(['state', 'player']).where('id', '=', id).executeTakeFirst();
  const first = await read();
  if (!first) return undefined;
  const player = await lockAnyPlayer(db, first.player);
  const score = await read();
  return score?.player === player.id ? { state: score.state, player } : lockScore(db, id);
}

async function addCookie(db: Db, player: string): Promise<string> {
  const cookie = randomBytes(24).toString('base64url');
  await db
    .insertInto('secrets')
    .values({ hash: digest(cookie), player, kind: 'cookie' })
    .execute();
  return cookie;
}

async function replaceCode(db: Db, player: string): Promise<string> {
  const group = () => Array.from({ length: 5 }, () => CODE_LETTERS[randomInt(CODE_LETTERS.length)]).join('');
  const code = Array.from({ length: 4 }, group).join('-');
  await db.deleteFrom('secrets').where('player', '=', player).where('kind', '=', 'recovery').execute();
  await db
    .insertInto('secrets')
    .values({ hash: hashOfCode(code), player, kind: 'recovery' })
    .execute();
  return code;
}

export class Players {
  constructor(private readonly db: Db) {}

  /** `cookie` is not stored, so this is the only time that it is known. */
  addGuest(now: number): Promise<{ player: Account; cookie: string }> {
    const row = guestRow(newId(), now);
    return this.db.transaction().execute(async (db) => {
      await db.insertInto('players').values(row).execute();
      return { player: accountOf(row), cookie: await addCookie(db, row.id) };
    });
  }

  byCookie(cookie: string): Promise<Account | undefined> {
    return this.bySecret(digest(cookie), 'cookie');
  }

  async byIdOrName(text: string): Promise<Account | undefined> {
    const players = this.db.selectFrom('players').selectAll();
    const row =
      (await players.where('id', '=', text).executeTakeFirst()) ??
      (await players.where('name_key', 'in', [nameKey(text), heldNameKey(text)]).executeTakeFirst());
    return row && accountOf(row);
  }

  /** Those whose names start with `start`, or without it those who are banned. */
  async search(start?: string): Promise<Account[]> {
    const players = this.db.selectFrom('players').selectAll().orderBy('name_key').limit(200);
    if (!start) return (await players.where('banned', '=', 1).execute()).map(accountOf);
    const key = nameKey(start);
    const rows = await players.where('name_key', '>=', key).execute();
    return rows.filter((row) => row.name_key?.startsWith(key)).map(accountOf);
  }

  /** Returns a recovery code if this is the player's first name. */
  async rename(id: string, name: string): Promise<string | null> {
    try {
      return await this.db.transaction().execute(async (db) => {
        const before = await lockPlayer(db, id);
        await db
          .updateTable('players')
          .set({ name, name_key: nameKey(name) })
          .where('id', '=', id)
          .execute();
        const held = db.selectFrom('players').select('id').where('name_key', '=', heldNameKey(name));
        if (await held.executeTakeFirst()) throw takenName(name);
        return before.name === null ? replaceCode(db, id) : null;
      });
    } catch (error) {
      throw isDuplicate(error) ? takenName(name) : error;
    }
  }

  newRecoveryCode(id: string): Promise<string> {
    return this.db.transaction().execute(async (db) => {
      await lockPlayer(db, id);
      return replaceCode(db, id);
    });
  }

  /** A guest's scores, matches and tickets come along. Coins do not, or many guests could earn for one player at once. */
  async recover(code: string, guest?: string): Promise<{ player: Account; cookie: string } | undefined> {
    const player = await this.bySecret(hashOfCode(code), 'recovery');
    if (!player) return undefined;
    return this.db.transaction().execute(async (db) => {
      const { banned } = await lockPlayer(db, player.id);
      // A banned guest's runs stay under that ban, where they cannot take the place of the player's best.
      if (guest !== undefined && !banned && !(await lockPlayer(db, guest)).banned) {
        for (const table of ['tickets', 'scores', 'match_players'] as const)
          await db.updateTable(table).set({ player: player.id }).where('player', '=', guest).execute();
        await passStandings(db, guest, player.id);
        // Where both have progress in a plugin, the player's own stands.
        for (const [table, key] of [
          ['progress', 'plugin'],
          ['earned', 'digest'],
        ] as const) {
          const own = db.selectFrom(table).select(key).where('player', '=', player.id);
          await db
            .updateTable(table)
            .set({ player: player.id })
            .where('player', '=', guest)
            .where(key, 'not in', own)
            .execute();
        }
      }
      return { player, cookie: await addCookie(db, player.id) };
    });
  }

  /** A ban takes the player's scores and ratings off the boards, and lifting it puts them back. */
  setBanned(id: string, banned: boolean): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      if ((await lockAnyPlayer(db, id)).deleted && !banned) {
        // Only the ban held these.
        await db.updateTable('players').set({ name_key: null }).where('id', '=', id).execute();
        await db.deleteFrom('secrets').where('player', '=', id).execute();
      }
      await db
        .updateTable('players')
        .set({ banned: Number(banned) })
        .where('id', '=', id)
        .execute();
      for (const table of ['scores', 'standings'] as const)
        await db
          .updateTable(table)
          .set({ state: banned ? 'banned' : 'listed' })
          .where('player', '=', id)
          .where('state', '=', banned ? 'listed' : 'banned')
          .execute();
      await db
        .updateTable('ratings')
        .set({ listed: Number(!banned) })
        .where('player', '=', id)
        .execute();
    });
  }

  private async bySecret(hash: string, kind: Tables['secrets']['kind']): Promise<Account | undefined> {
    const [row] = (await findBySecret(this.db, { hash, kind })).rows;
    return row && accountOf(row);
  }
}
