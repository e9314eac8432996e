// What is a player's own, in any state, for their download.
import type { Design } from '../../core/api/shop.ts';
import { gamesOf, matchesOf, type Place } from './profiles.ts';
import type { RoomDetail } from './rooms.ts';
import type { Db } from './tables.ts';

const ROWS_AT_ONCE = 50;

export class Belongings {
  constructor(private readonly db: Db) {}

  account(id: string) {
    return this.db
      .selectFrom('players')
      .leftJoin('early_names', 'early_names.player', 'players.id')
      .select(['id', 'players.name', 'early_names.name as earlyName', 'created_at as since', 'coins', 'banned'])
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
  }

  /** Also those that they have discarded and others still own. */
  async designs(player: string): Promise<(Design & { id: string; forSale: boolean })[]> {
    const rows = await this.db.selectFrom('pieces').selectAll().where('designer', '=', player).execute();
    return rows.map(({ id, design, for_sale }) => ({ id, ...JSON.parse(design), forSale: for_sale === 1 }));
  }

  /** A ban's keys are other people's. */
  async rooms(player: string): Promise<(RoomDetail['settings'] & { id: string; bans: string[] })[]> {
    const rows = await this.db.selectFrom('rooms').selectAll().where('owner', '=', player).execute();
    return rows.map(({ id, detail }) => {
      const { settings, bans }: RoomDetail = JSON.parse(detail);
      return { id, ...settings, bans: bans.map(({ name }) => name) };
    });
  }

  /** The next few. So are `matches` and `versions`. */
  scores(player: string, after: Place) {
    return gamesOf(this.db, player, after)
      .select(['scores.id', 'created_at as at', 'board', 'state', 'summary', 'coins'])
      .limit(ROWS_AT_ONCE)
      .execute();
  }

  matches(player: string, after: Place) {
    return matchesOf(this.db, player, after)
      .select(['own.match as id', 'own.created_at as at'])
      .limit(ROWS_AT_ONCE)
      .execute();
  }

  async seats(player: string, match: string): Promise<number[]> {
    const seats = this.db.selectFrom('match_players').select('seat').where('match', '=', match);
    return (await seats.where('player', '=', player).orderBy('seat').execute()).map(({ seat }) => seat);
  }

  /** Of their mods. `id` is the version's hash. */
  versions(player: string, { at, id }: Place) {
    return this.db
      .selectFrom('mods')
      .innerJoin('mod_versions', 'mod_versions.mod', 'mods.id')
      .select(['hash as id', 'created_at as at', 'mod', 'number', 'state', 'live'])
      .where('author', '=', player)
      .where(({ eb, refTuple, tuple }) => eb(refTuple('created_at', 'hash'), '<', tuple(at, id)))
      .orderBy('created_at', 'desc')
      .orderBy('hash', 'desc')
      .limit(ROWS_AT_ONCE)
      .execute();
  }
}
