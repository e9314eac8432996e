// Reading leaderboards. Every query walks an index for a bounded way, however long the board is.

import type { Board, Score } from '../../core/api/scores.ts';
import type { Period } from './periods.ts';
import { lockScore } from './players.ts';
import { prepared } from './prepared.ts';
import { withdrawScore } from './standings.ts';
import type { Db, Tables } from './tables.ts';

const DEEPEST_RANK = 10_000;
const MOST_BESTS = 2000;

export interface StoredBoard extends Omit<Board, 'current'> {
  rulesVersion: number;
}

export interface StoredScore {
  score: Score;
  /** The id of the score that was played: its own, unless it is a copy. */
  run: string;
  board: string;
  state: Tables['scores']['state'];
  key: string;
  coins: number;
}

type InPeriod = { period: Period };
type Place = { board: string; key: string };
type Page = { board: string; after: string; limit: number };

function scoreOf(row: Tables['scores'] & { name: string | null; run: string | null }): StoredScore {
  const { id, player, name, summary, created_at, board, state, sort_key, coins } = row;
  const score = { id, player: { id: player, name }, ...JSON.parse(summary), at: created_at };
  return { score, run: row.run ?? id, board, state, key: sort_key, coins };
}

function scoresIn(db: Db) {
  return db
    .selectFrom('scores')
    .innerJoin('players', 'players.id', 'scores.player')
    .leftJoin('copies', 'copies.id', 'scores.id')
    .selectAll('scores')
    .select(['players.name', 'copies.run']);
}

function standingsIn(db: Db, board: string, period: Period) {
  return db
    .selectFrom('standings')
    .innerJoin('scores', 'scores.id', 'standings.score')
    .innerJoin('players', 'players.id', 'standings.player')
    .leftJoin('copies', 'copies.id', 'scores.id')
    .select(['standings.board', 'standings.player', 'standings.state', 'standings.sort_key'])
    .select(['scores.id', 'summary', 'scores.coins', 'scores.created_at', 'players.name', 'copies.run'])
    .where('standings.board', '=', board)
    .where('period', '=', period);
}

function countBetter(db: Db, { board, key, period }: Place & Partial<InPeriod>) {
  const rows = period
    ? db.selectFrom('standings').select(['board', 'state', 'sort_key']).where('period', '=', period)
    : db.selectFrom('scores').select(['board', 'state', 'sort_key']);
  const better = db
    .selectFrom(rows.as('ranked'))
    .select('sort_key')
    .where('board', '=', board)
    .where('state', '=', 'listed')
    .where('sort_key', '<', key)
    .limit(DEEPEST_RANK);
  return db.selectFrom(better.as('better')).select((eb) => eb.fn.countAll().as('count'));
}

const countBetterRuns = prepared((db, place: Place) => countBetter(db, place));
const countBetterPlayers = prepared((db, place: Place & InPeriod) => countBetter(db, place));
const findScore = prepared((db, { id }: { id: string }) => scoresIn(db).where('scores.id', '=', id));
const findStanding = prepared((db, { board, period, player }: InPeriod & { board: string; player: string }) =>
  standingsIn(db, board, period).where('standings.player', '=', player),
);
const pageOfRuns = prepared((db, { board, after, limit }: Page) =>
  scoresIn(db)
    .where('board', '=', board)
    .where('state', '=', 'listed')
    .where('sort_key', '>', after)
    .orderBy('sort_key')
    .limit(limit),
);
const pageOfPlayers = prepared((db, { board, period, after, limit }: Page & InPeriod) =>
  standingsIn(db, board, period)
    .where('standings.state', '=', 'listed')
    .where('standings.sort_key', '>', after)
    .orderBy('standings.sort_key')
    .limit(limit),
);
const findBoard = prepared((db, { hash }: { hash: string }) =>
  db.selectFrom('boards').select('detail').where('hash', '=', hash),
);
const addIfNew = prepared((db, { hash, detail }: { hash: string; detail: string }) =>
  db
    .insertInto('boards')
    .values({ hash, detail, played_at: null })
    .onConflict((conflict) => conflict.doNothing()),
);

export async function addBoard(db: Db, board: StoredBoard): Promise<void> {
  await addIfNew(db, { hash: board.hash, detail: JSON.stringify(board) });
}

export class Boards {
  constructor(private readonly db: Db) {}

  async find(hash: string): Promise<StoredBoard | undefined> {
    const [row] = (await findBoard(this.db, { hash })).rows;
    return row && JSON.parse(row.detail);
  }

  /** Boards with a score, the most lately played first. */
  async played(limit: number, [at, hash]: [number, string] = [Number.MAX_SAFE_INTEGER, '']) {
    const rows = await this.db
      .selectFrom('boards')
      .selectAll()
      .where(({ eb, refTuple, tuple }) => eb(refTuple('played_at', 'hash'), '<', tuple(at, hash)))
      .orderBy('played_at', 'desc')
      .orderBy('hash', 'desc')
      .limit(limit)
      .execute();
    return rows.map((row) => ({ board: JSON.parse(row.detail) as StoredBoard, playedAt: Number(row.played_at) }));
  }

  /** In order of hash, from the one after `after`. */
  async every(limit: number, after: string): Promise<StoredBoard[]> {
    const boards = this.db.selectFrom('boards').select('detail').where('hash', '>', after);
    return (await boards.orderBy('hash').limit(limit).execute()).map(({ detail }) => JSON.parse(detail));
  }

  /** `variant` is another name for the same rules. */
  async rename(board: StoredBoard, variant: string): Promise<void> {
    const detail = JSON.stringify({ ...board, variant });
    await this.db.updateTable('boards').set({ detail }).where('hash', '=', board.hash).execute();
  }

  /** As `rows`, but in any state. */
  async everyScore(board: string, limit: number, after: string): Promise<StoredScore[]> {
    const scores = scoresIn(this.db).where('board', '=', board).where('sort_key', '>', after);
    return (await scores.orderBy('sort_key').limit(limit).execute()).map(scoreOf);
  }

  /** Best first, from the row after the one whose key is `after`. With a `period`, each player has one row. */
  async rows(board: string, limit: number, after = '', period?: Period): Promise<StoredScore[]> {
    const page = { board, after, limit };
    const { rows } = await (period ? pageOfPlayers(this.db, { ...page, period }) : pageOfRuns(this.db, page));
    return rows.map(scoreOf);
  }

  async score(id: string): Promise<StoredScore | undefined> {
    const [row] = (await findScore(this.db, { id })).rows;
    return row && scoreOf(row);
  }

  /** The player's row, whose `state` says whether it is listed in that period. */
  async standing(board: string, period: Period, player: string): Promise<StoredScore | undefined> {
    const [row] = (await findStanding(this.db, { board, period, player })).rows;
    return row && scoreOf(row);
  }

  /** Among the runs, or a period's players. Counting costs a step a row, so it gives up far down a board. */
  async rank({ board, key, state }: StoredScore, period?: Period): Promise<number | null> {
    if (state !== 'listed') return null;
    const counting = period
      ? countBetterPlayers(this.db, { board, key, period })
      : countBetterRuns(this.db, { board, key });
    const [{ count }] = (await counting).rows;
    return Number(count) < DEEPEST_RANK ? Number(count) + 1 : null;
  }

  /** The player's best on each board, newest first. A run that is the best on several comes once for each. */
  async bests(player: string): Promise<StoredScore[]> {
    const best = this.db
      .selectFrom('scores')
      .select((eb) => ['board as best_board', eb.fn.min('sort_key').as('best_key')])
      .where('player', '=', player)
      .where('state', '=', 'listed')
      .groupBy('board');
    const rows = await scoresIn(this.db)
      .innerJoin(best.as('best'), (join) => join.onRef('best_board', '=', 'board').onRef('best_key', '=', 'sort_key'))
      .where('player', '=', player)
      .where('state', '=', 'listed')
      .orderBy('scores.created_at', 'desc')
      .limit(MOST_BESTS)
      .execute();
    return rows.map(scoreOf);
  }

  /** With every copy. The rows stay, so that neither sending the run again nor carrying it brings it back. */
  async remove(id: string): Promise<boolean> {
    const run = (await this.score(id))?.run;
    if (run === undefined) return false;
    await this.db.transaction().execute(async (db) => {
      await lockScore(db, run);
      const copies = await db.selectFrom('copies').select('id').where('run', '=', run).execute();
      for (const each of [run, ...copies.map((copy) => copy.id)]) {
        await db.updateTable('scores').set({ state: 'removed' }).where('id', '=', each).execute();
        await withdrawScore(db, each);
      }
    });
    return true;
  }
}
