// Runs that have been taken in and have no score yet.

import { sql } from 'kysely';
import type { RunRequest } from '../../core/api/scores.ts';
import type { ErrorData } from '../../core/errors.ts';
import { prepared } from './prepared.ts';
import type { Db, Tables } from './tables.ts';

type State = Tables['waiting_runs']['state'];

export interface ReceivedRun {
  request: RunRequest;
  /** Tells the same run, sent again, from another on the same ticket. */
  digest: string;
  address: string;
  receivedAt: number;
}

const findRun = prepared((db, { id }: { id: string }) =>
  db.selectFrom('waiting_runs').selectAll().where('id', '=', id),
);
const listRuns = prepared((db, { state }: { state: State }) =>
  db
    .selectFrom('waiting_runs')
    .innerJoin('tickets', 'tickets.id', 'waiting_runs.id')
    .select(['tickets.id', 'address', 'player', 'board'])
    .where('state', '=', state)
    .orderBy('received_at'),
);

export class Waiting {
  constructor(private readonly db: Db) {}

  /** In place of any that was refused on its ticket. Nothing is added once the ticket has been spent. */
  async add({ request, digest, address, receivedAt }: ReceivedRun): Promise<void> {
    const detail = JSON.stringify(request);
    const row = { state: 'waiting' as const, address, digest, received_at: receivedAt, refusal: null, detail };
    await this.db.transaction().execute(async (db) => {
      // Writing to the ticket keeps it from being spent meanwhile.
      const ticket = db.updateTable('tickets').set({ earns: sql`earns` }).where('id', '=', request.ticket);
      if ((await ticket.executeTakeFirst()).numUpdatedRows === 0n) return;
      await db
        .insertInto('waiting_runs')
        .values({ id: request.ticket, ...row })
        .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
        .execute();
    });
  }

  async find(
    id: string,
  ): Promise<{ digest: string; refusal: ErrorData } | { digest: string; run: ReceivedRun } | undefined> {
    const [row] = (await findRun(this.db, { id })).rows;
    if (!row) return undefined;
    const { digest, address, refusal } = row;
    if (refusal !== null) return { digest, refusal: JSON.parse(refusal) };
    return { digest, run: { request: JSON.parse(row.detail), digest, address, receivedAt: row.received_at } };
  }

  /** Oldest first. */
  async list(state: State): Promise<{ id: string; address: string; player: string; board: string }[]> {
    return (await listRuns(this.db, { state })).rows;
  }

  async move(id: string, state: Exclude<State, 'refused'>): Promise<void> {
    await this.db
      .updateTable('waiting_runs')
      .set({ state })
      .where('id', '=', id)
      .where('refusal', 'is', null)
      .execute();
  }

  async remove(id: string, digest: string): Promise<void> {
    await this.db.deleteFrom('waiting_runs').where('id', '=', id).where('digest', '=', digest).execute();
  }

  /** The verdict is kept, so that sending the run again costs nothing. */
  async refuse(id: string, digest: string, refusal: ErrorData): Promise<void> {
    await this.db
      .updateTable('waiting_runs')
      .set({ state: 'refused', address: '', detail: '', refusal: JSON.stringify(refusal) })
      .where('id', '=', id)
      .where('digest', '=', digest)
      .execute();
  }
}
