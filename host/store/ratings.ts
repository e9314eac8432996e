// Players' ratings in each queue of quick play, and the ladders that they make.

import { type Ladder, type Rating, SETTLED_MATCHES } from '../../core/api/ratings.ts';
import type { RatingChange } from '../../core/match/protocol.ts';
import { ordered } from './keys.ts';
import { readPage } from './paging.ts';
import { NEW_SKILL, pointsOf, type Skill, skillsAfter } from './skill.ts';
import type { Db, Tables } from './tables.ts';

type Row = Tables['ratings'];

const shown = (skill: Skill): number => Math.round(pointsOf(skill));

function ratingOf(row: Row, rank: number | null): Rating {
  const { queue, matches, wins } = row;
  return { queue, rating: shown(row), provisional: matches < SETTLED_MATCHES, matches, wins, rank };
}

function rowOf(db: Db, player: string, queue: string): Promise<Row | undefined> {
  return db
    .selectFrom('ratings')
    .selectAll()
    .where('player', '=', player)
    .where('queue', '=', queue)
    .executeTakeFirst();
}

/** `players` are by seat. Call it in the transaction that stores the match, with their rows locked. */
export async function rateMatch(
  db: Db,
  queue: string,
  players: Pick<Tables['players'], 'id' | 'banned'>[],
  winners: number[],
): Promise<RatingChange[]> {
  const before: Pick<Row, 'mu' | 'sigma' | 'matches' | 'wins'>[] = [];
  for (const { id } of players) before.push((await rowOf(db, id, queue)) ?? { ...NEW_SKILL, matches: 0, wins: 0 });
  const changes: RatingChange[] = [];
  for (const [seat, skill] of skillsAfter(before, winners).entries()) {
    const { id, banned } = players[seat];
    const hasWon = winners.length === 1 && winners[0] === seat;
    const after = {
      mu: skill.mu,
      sigma: skill.sigma,
      matches: before[seat].matches + 1,
      wins: before[seat].wins + Number(hasWon),
      listed: 1 - banned,
      sort_key: ordered(-pointsOf(skill)) + id,
    };
    await db
      .insertInto('ratings')
      .values({ player: id, queue, ...after })
      .onConflict((conflict) => conflict.columns(['player', 'queue']).doUpdateSet(after))
      .execute();
    changes.push({ before: shown(before[seat]), after: shown(after), provisional: after.matches < SETTLED_MATCHES });
  }
  return changes;
}

export class Ratings {
  constructor(private readonly db: Db) {}

  /** One for each queue in which the player has had a rated match, the most played first. */
  async of(player: string): Promise<Rating[]> {
    const rows = await this.db.selectFrom('ratings').selectAll().where('player', '=', player).execute();
    rows.sort((a, b) => b.matches - a.matches);
    return Promise.all(rows.map(async (row) => ratingOf(row, await this.rankOf(row))));
  }

  async skillOf(player: string, queue: string): Promise<Skill> {
    return (await rowOf(this.db, player, queue)) ?? NEW_SKILL;
  }

  /** `after` is the `next` of the page before. */
  async ladder(queue: string, limit: number, after = ''): Promise<Pick<Ladder, 'total' | 'rows' | 'next'>> {
    const page = this.listed(queue).where('sort_key', '>', after).orderBy('sort_key');
    const named = page.innerJoin('players', 'players.id', 'ratings.player').selectAll('ratings').select('name');
    const read = (count: number) => named.limit(count).execute();
    const { found, next } = await readPage(limit, read, (last) => last.sort_key);
    const ahead = found.length > 0 ? await this.count(queue, found[0].sort_key) : 0;
    const rows = found.map((row, place) => ({
      ...ratingOf(row, ahead + place + 1),
      player: { id: row.player, name: row.name ?? '' },
    }));
    return { total: await this.count(queue), rows, next };
  }

  /** How many are on the ladder, or with `above`, ahead of that key. */
  private async count(queue: string, above?: string): Promise<number> {
    const all = this.listed(queue).select((eb) => eb.fn.countAll<number>().as('count'));
    return (await (above ? all.where('sort_key', '<', above) : all).executeTakeFirstOrThrow()).count;
  }

  private async rankOf({ queue, listed, sort_key }: Row): Promise<number | null> {
    return listed ? (await this.count(queue, sort_key)) + 1 : null;
  }

  private listed(queue: string) {
    return this.db.selectFrom('ratings').where('queue', '=', queue).where('listed', '=', 1);
  }
}
