// What plugins have saved for players, and which of it their verified runs gave.
import type { Progress, ProgressRequest } from '../../core/api/progress.ts';
import type { Saved } from '../../core/engine/state.ts';
import { sortKeys } from '../../core/json.ts';
import { Conflict } from './errors.ts';
import { digest } from './keys.ts';
import { lockPlayer } from './players.ts';
import type { Db, Tables } from './tables.ts';

const PLUGINS_EACH = 200;

function digestsOf(saved: Saved): [plugin: string, digest: string][] {
  return Object.entries(saved).map((entry) => [entry[0], digest(JSON.stringify(entry, sortKeys))]);
}

function progressOf({ plugin, data, ranked, saved_at }: Tables['progress']): Progress {
  return { plugin, data: JSON.parse(data), at: saved_at, ranked: ranked === 1 };
}

/** Notes that a verified run of `player` ended with `saved`. */
export async function addEarned(db: Db, player: string, saved: Saved = {}): Promise<void> {
  const rows = digestsOf(saved).map(([, digest]) => ({ player, digest }));
  if (rows.length === 0) return;
  await db
    .insertInto('earned')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export class StoredProgress {
  constructor(private readonly db: Db) {}

  /** Without `plugins`, all of the player's. */
  async list(player: string, plugins?: string[]): Promise<Progress[]> {
    const own = this.db.selectFrom('progress').selectAll().where('player', '=', player);
    return (await (plugins ? own.where('plugin', 'in', plugins) : own).execute()).map(progressOf);
  }

  /** The later save wins. Returns what then stands. */
  put(player: string, plugin: string, { data, at, ranked, blind }: ProgressRequest): Promise<Progress> {
    const row = { player, plugin, data: JSON.stringify(data), ranked: Number(ranked), saved_at: at };
    return this.db.transaction().execute(async (db) => {
      await lockPlayer(db, player);
      const own = db.selectFrom('progress').where('player', '=', player);
      const old = await own.selectAll().where('plugin', '=', plugin).executeTakeFirst();
      if (old && (old.saved_at > at || (blind && old.data !== 'null'))) return progressOf(old);
      if (!old && (await own.select('plugin').execute()).length >= PLUGINS_EACH)
        throw new Conflict(
          'over-limit',
          { what: 'progress', limit: PLUGINS_EACH },
          `The server keeps a player's progress in at most ${PLUGINS_EACH} plugins.`,
        );
      await db
        .insertInto('progress')
        .values(row)
        .onConflict((conflict) => conflict.columns(['player', 'plugin']).doUpdateSet(row))
        .execute();
      return progressOf(row);
    });
  }

  earn(player: string, saved: Saved | undefined): Promise<void> {
    return addEarned(this.db, player, saved);
  }

  /** The id of a plugin whose part of `saved` none of the player's verified runs saved, if there is one. */
  async unearned(player: string, saved: Saved): Promise<string | undefined> {
    const wanted = digestsOf(saved);
    if (wanted.length === 0) return undefined;
    const rows = await this.db
      .selectFrom('earned')
      .select('digest')
      .where('player', '=', player)
      .where(
        'digest',
        'in',
        wanted.map(([, each]) => each),
      )
      .execute();
    return wanted.find(([, each]) => !rows.some((row) => row.digest === each))?.[0];
  }
}
