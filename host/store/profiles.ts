// What a player's public page shows. Each query walks an index of that player's rows.
import type { MatchSummary } from '../../core/api/matches.ts';
import { type Headline, type History, MOST_COUNTED, type PlayedMatch } from '../../core/api/profiles.ts';
import type { Score } from '../../core/api/scores.ts';
import type { StoredBoard } from './boards.ts';
import { inSlices } from './slices.ts';
import type { Db } from './tables.ts';

const MOST_PLOTTED = 500;
const MOST_OTHERS = 3;

/** A row's place in a list that has the newest first. */
export interface Place {
  at: number;
  id: string;
}

export const NEWEST: Place = { at: Number.MAX_SAFE_INTEGER, id: '' };

/** Each game once, in any state, the newest first. A copy that was carried to newer rules is left out. */
export function gamesOf(db: Db, player: string, { at, id }: Place) {
  return db
    .selectFrom('scores')
    .leftJoin('copies', 'copies.id', 'scores.id')
    .where('player', '=', player)
    .where('copies.id', 'is', null)
    .where('created_at', '<=', at)
    .where((eb) => eb.or([eb('created_at', '<', at), eb('scores.id', '<', id)]))
    .orderBy('created_at', 'desc')
    .orderBy('scores.id', 'desc');
}

/** The newest first, each once, though two tabs may have had a seat each. */
export function matchesOf(db: Db, player: string, { at, id }: Place) {
  return db
    .selectFrom('match_players as own')
    .innerJoin('matches', 'matches.id', 'own.match')
    .where('own.player', '=', player)
    .where('own.created_at', '<=', at)
    .where((eb) => eb.or([eb('own.created_at', '<', at), eb('own.match', '<', id)]))
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('match_players')
            .select('seat')
            .whereRef('match', '=', 'own.match')
            .whereRef('seat', '<', 'own.seat')
            .whereRef('player', '=', 'own.player'),
        ),
      ),
    )
    .orderBy('own.created_at', 'desc')
    .orderBy('own.match', 'desc');
}

export class Profiles {
  constructor(private readonly db: Db) {}

  /** Undefined for a guest, and for a player who is banned or deleted. */
  async find(id: string): Promise<Pick<Headline, 'id' | 'name' | 'since'> | undefined> {
    const players = this.db.selectFrom('players').select(['name', 'created_at']);
    const player = await players.where('id', '=', id).where('banned', '=', 0).executeTakeFirst();
    return player?.name ? { id, name: player.name, since: player.created_at } : undefined;
  }

  /** Undefined as for `find`. */
  async headline(id: string): Promise<Omit<Headline, 'mods'> | undefined> {
    const player = await this.find(id);
    if (!player) return undefined;
    const games = await this.db
      .selectFrom(this.shown(id, NEWEST).select('scores.id').limit(MOST_COUNTED).as('games'))
      .select((eb) => eb.fn.countAll().as('count'))
      .executeTakeFirstOrThrow();
    return { ...player, games: Number(games.count) };
  }

  async modIds(author: string): Promise<string[]> {
    const mods = this.db.selectFrom('mods').select('id').where('author', '=', author);
    return (await mods.where('hidden', '=', 0).where('live', 'is not', null).execute()).map(({ id }) => id).sort();
  }

  async games(player: Score['player'], limit: number, after: Place): Promise<{ board: string; score: Score }[]> {
    const rows = await this.shown(player.id, after).selectAll('scores').limit(limit).execute();
    return rows.map(({ id, board, summary, created_at }) => ({
      board,
      score: { id, player, ...JSON.parse(summary), at: created_at },
    }));
  }

  /** Those of public rooms, and any other in which `viewer` had a seat. */
  async matches(player: string, viewer: string | undefined, limit: number, after: Place): Promise<PlayedMatch[]> {
    const rows = await matchesOf(this.db, player, after)
      .select(['own.seat', 'listed', 'summary'])
      .where(({ eb, or, exists, selectFrom }) => {
        const seats = selectFrom('match_players').select('seat').whereRef('match', '=', 'own.match');
        return or([eb('listed', '=', 1), exists(seats.where('player', '=', viewer ?? ''))]);
      })
      .limit(limit)
      .execute();
    const matches: PlayedMatch[] = [];
    await inSlices(rows, async ({ seat, listed, summary }) => {
      const match: MatchSummary = JSON.parse(summary);
      const { id, at, variant, problem, winners, players } = match;
      const outcome = problem !== null ? null : winners.includes(seat) ? 'won' : 'lost';
      const others = await this.othersIn(match, seat);
      matches.push({ id, at, variant, private: listed === 0, outcome, seats: players.length, others });
    });
    return matches;
  }

  async history(player: string, { hash, ranking }: StoredBoard): Promise<History> {
    const [stat] = ranking.by[0];
    const statOf = (summary: string): number | null => {
      const { stats }: Score = JSON.parse(summary);
      return Object.hasOwn(stats, stat) ? stats[stat] : null;
    };
    const listed = this.db
      .selectFrom('scores')
      .select(['id', 'summary', 'created_at'])
      .where('player', '=', player)
      .where('board', '=', hash)
      .where('state', '=', 'listed');
    const rows = await listed.orderBy('created_at', 'desc').limit(MOST_PLOTTED).execute();
    // The sum keeps it off the index by time, from which every earlier run would be read and sorted.
    const earlier = listed.where((eb) => eb(eb('created_at', '+', 0), '<', rows.at(-1)?.created_at ?? 0));
    const best = rows.length === MOST_PLOTTED && (await earlier.orderBy('sort_key').limit(1).executeTakeFirst());
    const runs = rows.reverse().flatMap(({ id, summary, created_at }) => {
      const value = statOf(summary);
      return value === null ? [] : { id, at: created_at, value };
    });
    return { runs, before: best ? statOf(best.summary) : null };
  }

  private shown(player: string, after: Place) {
    return gamesOf(this.db, player, after).where('state', 'not in', ['banned', 'removed']);
  }

  /** Whoever played under another name is not given away. */
  private async othersIn({ id, players }: MatchSummary, own: number): Promise<PlayedMatch['others']> {
    const known = await this.db
      .selectFrom('match_players')
      .innerJoin('players', 'players.id', 'match_players.player')
      .select(['seat', 'player', 'name'])
      .where('match', '=', id)
      .where('seat', '<=', MOST_OTHERS)
      .where('banned', '=', 0)
      .execute();
    return players
      .slice(0, MOST_OTHERS + 1)
      .map(({ name }, seat) => ({
        id: known.find((row) => row.seat === seat && row.name === name)?.player ?? null,
        name,
      }))
      .filter((_, seat) => seat !== own)
      .slice(0, MOST_OTHERS);
  }
}
