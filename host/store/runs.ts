// From a ticket to a score, exactly once.

import { randomInt } from 'node:crypto';
import type { Saved } from '../../core/engine/state.ts';
import type { Replay } from '../../core/replay/replay.ts';
import type { Ranking } from '../../core/stack/manifest.ts';
import { addBoard, type StoredBoard } from './boards.ts';
import { pay } from './coins.ts';
import { dateOfGame } from './dailies.ts';
import { newId, sortKey } from './keys.ts';
import { lockPlayer } from './players.ts';
import { prepared } from './prepared.ts';
import { addEarned } from './progress.ts';
import { enterScore, enterTry, triedAt } from './standings.ts';
import type { Db, Tables } from './tables.ts';

export const TICKET_LIFE_MS: number = 30 * 24 * 3600 * 1000;

export type StoredTicket = Tables['tickets'];

/** With its board's plugins, this makes a replay. */
export interface StoredRun extends Pick<Replay, 'seed' | 'handling' | 'saved' | 'frames' | 'claim'> {
  /** In base64. */
  log: string;
  paused: boolean;
}

export function durationMs(frames: number): number {
  return (frames * 1000) / 60;
}

type Id = { id: string };

const addTicket = prepared((db, ticket: StoredTicket) => db.insertInto('tickets').values(ticket));
const findTicket = prepared((db, { id }: Id) => db.selectFrom('tickets').selectAll().where('id', '=', id));
const spendTicket = prepared((db, { id, player }: Id & { player: string }) =>
  db.deleteFrom('tickets').where('id', '=', id).where('player', '=', player),
);
const addScore = prepared((db, score: Tables['scores']) => db.insertInto('scores').values(score));
const addRun = prepared((db, run: Tables['runs']) => db.insertInto('runs').values(run));
const findDigest = prepared((db, { id }: Id) => db.selectFrom('runs').select('digest').where('id', '=', id));
const payPlayer = prepared((db, { id, coins, paidUntil }: Id & { coins: number; paidUntil: number }) =>
  db
    .updateTable('players')
    .set((eb) => ({ coins: eb('coins', '+', coins), paid_until: paidUntil }))
    .where('id', '=', id),
);
const notePlayed = prepared((db, { board, now, unlessSince }: { board: string; now: number; unlessSince: number }) =>
  db
    .updateTable('boards')
    .set({ played_at: now })
    .where('hash', '=', board)
    .where((eb) => eb.or([eb('played_at', 'is', null), eb('played_at', '<', unlessSince)])),
);

export class Runs {
  constructor(private readonly db: Db) {}

  /** Each has a seed of its own, unless one is given. */
  issue(
    player: string,
    board: StoredBoard,
    count: number,
    earns: boolean,
    now: number,
    seed?: number,
  ): Promise<StoredTicket[]> {
    const tickets = Array.from({ length: count }, () => ({
      id: newId(),
      player,
      board: board.hash,
      seed: seed ?? randomInt(2 ** 32),
      earns: Number(earns),
      issued_at: now,
    }));
    return this.db.transaction().execute(async (db) => {
      await addBoard(db, board);
      for (const ticket of tickets) await addTicket(db, ticket);
      return tickets;
    });
  }

  async ticket(id: string): Promise<StoredTicket | undefined> {
    return (await findTicket(this.db, { id })).rows[0];
  }

  /** It tells the same run, sent again, from another on the same ticket. */
  async digestOf(id: string): Promise<string | undefined> {
    return (await findDigest(this.db, { id })).rows[0]?.digest;
  }

  async find(id: string): Promise<{ digest: string; run: StoredRun } | undefined> {
    const row = await this.db
      .selectFrom('runs')
      .leftJoin('copies', 'copies.id', 'runs.id')
      .leftJoin('runs as first', 'first.id', 'copies.run')
      .select(['runs.digest', 'runs.detail', 'first.detail as first'])
      .where('runs.id', '=', id)
      .executeTakeFirst();
    // A copy holds only what may differ from the run as it was first played.
    return row && { digest: row.digest, run: { ...JSON.parse(row.first ?? '{}'), ...JSON.parse(row.detail) } };
  }

  /** Spends the ticket, writes the score, notes what the run `saves` and pays, all or none. False if the ticket was already spent. */
  record(
    ticket: StoredTicket,
    ranking: Ranking,
    { saves, ...run }: StoredRun & { saves?: Saved },
    digest: string,
    now: number,
  ): Promise<boolean> {
    const { id, board, player } = ticket;
    const { stats, result } = run.claim;
    return this.db.transaction().execute(async (db) => {
      const { paid_until, banned } = await lockPlayer(db, player);
      if ((await spendTicket(db, { id, player })).numAffectedRows === 0n) return false;
      const daily = await dateOfGame(db, ticket);
      const ranks = !ranking.winnersOnly || result?.outcome === 'won';
      const score: Omit<Tables['scores'], 'coins'> = {
        id,
        board,
        player,
        state: !ranks ? 'unranked' : banned ? 'banned' : 'listed',
        sort_key: sortKey(ranking, stats, now, id),
        summary: JSON.stringify({ stats, result, paused: run.paused, daily }),
        created_at: now,
      };
      const tried = daily === undefined ? undefined : await triedAt(db, daily, score);
      const lines = ticket.earns && tried === undefined ? (stats.lines ?? 0) : 0;
      const earning = { lines, durationMs: durationMs(run.frames), issuedAt: ticket.issued_at, now };
      const { coins, paidUntil } = pay(earning, paid_until);
      await addScore(db, { ...score, coins, state: daily ? 'unranked' : score.state });
      await addRun(db, { id, digest, detail: JSON.stringify(run) });
      await payPlayer(db, { id: player, coins, paidUntil });
      // Its seed was known, so a try counts for its day and for nothing else.
      if (daily) {
        await enterTry(db, daily, score, tried);
        return true;
      }
      await addEarned(db, player, saves);
      if (!ranks) return true;
      await enterScore(db, score);
      // At most ten times a second, or every run of a popular game would queue for this row.
      await notePlayed(db, { board, now, unlessSince: now - 100 });
      return true;
    });
  }

  /** Forgets expired tickets whose runs are not waiting, and the boards and guests that had nothing else. */
  async sweep(now: number): Promise<void> {
    const { db } = this;
    const old = now - TICKET_LIFE_MS;
    const waiting = db.selectFrom('waiting_runs').select('id').where('state', '=', 'waiting');
    await db.deleteFrom('tickets').where('issued_at', '<', old).where('id', 'not in', waiting).execute();
    let boards = db.deleteFrom('boards').where('played_at', 'is', null);
    let guests = db
      .deleteFrom('players')
      .where('name_key', 'is', null)
      .where('deleted', '=', 0)
      .where('created_at', '<', old);
    for (const table of ['tickets', 'scores'] as const) {
      boards = boards.where((eb) =>
        eb.not(eb.exists(eb.selectFrom(table).select('board').whereRef('board', '=', 'boards.hash'))),
      );
      guests = guests.where((eb) =>
        eb.not(eb.exists(eb.selectFrom(table).select('player').whereRef('player', '=', 'players.id'))),
      );
    }
    for (const table of ['progress', 'earned', 'match_players', 'searches'] as const)
      guests = guests.where((eb) =>
        eb.not(eb.exists(eb.selectFrom(table).select('player').whereRef('player', '=', 'players.id'))),
      );
    // A ban lasts until it is lifted, and a report needs its author.
    guests = guests.where('banned', '=', 0).where('id', 'not in', db.selectFrom('reports').select('author'));
    await boards.where('hash', 'not in', db.selectFrom('dailies').select('board')).execute();
    await guests.execute();
  }
}
