// What became of a run under a new board's rules: it has a copy there, or it stays behind for a reason.
import type { Reason } from '../../core/api/scores.ts';
import { addBoard, type StoredBoard, type StoredScore } from './boards.ts';
import { digest, sortKey } from './keys.ts';
import { lockScore } from './players.ts';
import type { StoredRun } from './runs.ts';
import { enterScore } from './standings.ts';
import type { Db, Tables } from './tables.ts';

/** How a run ended under other rules. It has a `log` only if it ended before its inputs did. */
export type CopiedRun = Pick<StoredRun, 'frames' | 'claim'> & { log?: string };

/** The same for every way by which a run may reach a board, so it gets there once. */
function copyId(run: string, board: string): string {
  return digest(`${run} ${board}`).slice(0, 24);
}

export class Copies {
  constructor(private readonly db: Db) {}

  /** Those of `runs` that were played on `board`, or have a copy there. */
  async on(board: string, runs: string[]): Promise<Set<string>> {
    if (runs.length === 0) return new Set();
    const ids = new Map(runs.flatMap((run) => [run, copyId(run, board)].map((id) => [id, run])));
    const scores = this.db.selectFrom('scores').select(['id', 'board']);
    const rows = await scores.where('id', 'in', [...ids.keys()]).execute();
    return new Set(rows.flatMap((row) => (row.board === board && ids.get(row.id)) || []));
  }

  /** Lists a run on `board` too, with its player and date and no coins, unless it has been removed. */
  add({ run, score }: StoredScore, board: StoredBoard, copy: CopiedRun): Promise<void> {
    const id = copyId(run, board.hash);
    const { stats, result } = copy.claim;
    const { at, paused } = score;
    return this.db.transaction().execute(async (db) => {
      const first = await lockScore(db, run);
      if (!first || first.state === 'removed' || first.player.deleted) return;
      const { player } = first;
      await addBoard(db, board);
      const row: Tables['scores'] = {
        id,
        board: board.hash,
        player: player.id,
        state: player.banned ? 'banned' : 'listed',
        sort_key: sortKey(board.ranking, stats, at, run),
        summary: JSON.stringify({ stats, result, paused, carried: true }),
        coins: 0,
        created_at: at,
      };
      const added = await db
        .insertInto('scores')
        .values(row)
        .onConflict((conflict) => conflict.doNothing())
        .executeTakeFirst();
      if (!added.numInsertedOrUpdatedRows) return;
      await enterScore(db, row);
      await db.insertInto('copies').values({ id, run }).execute();
      await db
        .insertInto('runs')
        .values({ id, digest: '', detail: JSON.stringify(copy) })
        .execute();
      await db
        .updateTable('boards')
        .set({ played_at: at })
        .where('hash', '=', board.hash)
        .where((eb) => eb.or([eb('played_at', 'is', null), eb('played_at', '<', at)]))
        .execute();
    });
  }

  async addStay(id: string, target: string, reason: Reason, final: boolean): Promise<void> {
    await this.db
      .insertInto('stays')
      .values({ id, target, reason: JSON.stringify(reason), final: Number(final) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async stays(ids: string[]): Promise<Map<string, Reason>> {
    if (ids.length === 0) return new Map();
    const rows = await this.db.selectFrom('stays').select(['id', 'reason']).where('id', 'in', ids).execute();
    return new Map(rows.map(({ id, reason }) => [id, JSON.parse(reason)]));
  }
}
