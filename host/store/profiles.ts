// What a player's public page shows. Each query walks an index of that player's rows.
import { type Headline, MOST_COUNTED } from '../../core/api/profiles.ts';
import type { Db } from './tables.ts';

export class Profiles {
  constructor(private readonly db: Db) {}

  /** Undefined for a guest, and for a player who is banned or deleted. */
  async headline(id: string): Promise<Headline | undefined> {
    const players = this.db.selectFrom('players').select(['name', 'created_at']);
    const player = await players.where('id', '=', id).where('banned', '=', 0).executeTakeFirst();
    if (!player?.name) return undefined;
    const games = await this.db
      .selectFrom(this.played(id).select('scores.id').limit(MOST_COUNTED).as('games'))
      .select((eb) => eb.fn.countAll().as('count'))
      .executeTakeFirstOrThrow();
    const mods = await this.db
      .selectFrom('mods')
      .select('id')
      .where('author', '=', id)
      .where('hidden', '=', 0)
      .where('live', 'is not', null)
      .execute();
    return { id, name: player.name, since: player.created_at, games: Number(games.count), mods: mods.length };
  }

  /** Each game once: a copy that was carried to newer rules is left out. */
  private played(player: string) {
    return this.db
      .selectFrom('scores')
      .leftJoin('copies', 'copies.id', 'scores.id')
      .where('player', '=', player)
      .where('state', 'in', ['listed', 'unranked'])
      .where('copies.id', 'is', null);
  }
}
