// What the catalogue is sorted by. Each query walks an index for a bounded way, with a turn for other work after it.
import { setImmediate } from 'node:timers/promises';
import type { StoredBoard } from './boards.ts';
import { inSlices } from './slices.ts';
import type { Db } from './tables.ts';

const SCORES_AT_ONCE = 500;
const MODS_AT_ONCE = 200;

export class Popularity {
  /** By the board's hash, the ids of its plugins. */
  private plugins = new Map<string, string[]>();

  constructor(private readonly db: Db) {}

  /** By id, when each mod's first approved version was published. An update does not make a mod new. */
  async firstPublished(): Promise<Map<string, number>> {
    const times = new Map<string, number>();
    for (let after = ''; ; await setImmediate()) {
      const rows = await this.db
        .selectFrom('mod_versions')
        .select((eb) => ['mod', eb.fn.min('created_at').as('at')])
        .where('state', '=', 'approved')
        .where('mod', '>', after)
        .groupBy('mod')
        .orderBy('mod')
        .limit(MODS_AT_ONCE)
        .execute();
      for (const { mod, at } of rows) times.set(mod, at);
      if (rows.length < MODS_AT_ONCE) return times;
      after = rows[rows.length - 1].mod;
    }
  }

  /** By id, how many players have a verified run with any version of each plugin. A player counts once. */
  async players(): Promise<Map<string, number>> {
    const counts = new Map<string, number>();
    const plugins = new Map<string, string[]>();
    let counted = { player: '', ids: new Set<string>() };
    for await (const rows of this.boardsByPlayer())
      await inSlices(rows, async ({ player, board }) => {
        if (player !== counted.player) counted = { player, ids: new Set() };
        const ids = plugins.get(board) ?? this.plugins.get(board) ?? (await this.pluginsOf(board));
        plugins.set(board, ids);
        for (const id of ids) {
          if (!counted.ids.has(id)) counts.set(id, (counts.get(id) ?? 0) + 1);
          counted.ids.add(id);
        }
      });
    this.plugins = plugins;
    return counts;
  }

  /** The boards on which each player has a run that stands, one player after another. */
  private async *boardsByPlayer(): AsyncIterable<{ player: string; board: string }[]> {
    const key = ['player', 'state', 'board'] as const;
    for (let after = { player: '', state: '', board: '' }; ; await setImmediate()) {
      const { player, state, board } = after;
      const next = this.db
        .selectFrom('scores')
        .select(key)
        .where(({ eb, refTuple, tuple }) => eb(refTuple(...key), '>', tuple(player, state as 'listed', board)))
        .orderBy('player')
        .orderBy('state')
        .orderBy('board')
        .limit(SCORES_AT_ONCE);
      const rows = await this.db
        .selectFrom(next.as('next'))
        .innerJoin('players', 'players.id', 'next.player')
        .select([...key, 'banned'])
        .distinct()
        .orderBy('player')
        .orderBy('state')
        .orderBy('board')
        .execute();
      if (rows.length === 0) return;
      yield rows.filter(({ state, banned }) => banned === 0 && (state === 'listed' || state === 'unranked'));
      after = rows[rows.length - 1];
    }
  }

  private async pluginsOf(hash: string): Promise<string[]> {
    const row = await this.db.selectFrom('boards').select('detail').where('hash', '=', hash).executeTakeFirst();
    return row ? (JSON.parse(row.detail) as StoredBoard).plugins.map(({ id }) => id) : [];
  }
}
