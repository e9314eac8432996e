// The best games in this browser. They outlast a new version of the game, unless that ranks in another way.
import { TOP_ROWS } from '../../core/api/scores.ts';
import { fromBase64, toBase64 } from '../../core/base64.ts';
import { sortKeys } from '../../core/json.ts';
import type { Replay } from '../../core/replay/replay.ts';
import { rankValues } from '../../core/stack/ranking.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import { hashText } from '../../core/stack/source.ts';
import { has, StoredItems, storageRoot } from '../ui/scores/stored.ts';

/** Other games may share this origin's few megabytes, and progress needs them more. In characters. */
const LONGEST_RUN = 30_000;

type Run = Omit<Replay, 'plugins' | 'log' | 'assets'> & { log: string };

export interface Best {
  id: string;
  at: number;
  stats: Record<string, number>;
  /** Its replay, less the plugins. Left out of a very long game. */
  run?: Run;
}

export class Bests {
  private readonly shelf: StoredItems<Best>;

  constructor(private readonly stack: Stack) {
    const table = hashText(JSON.stringify(stack.ranking, sortKeys)).slice(0, 8);
    this.shelf = new StoredItems(`minosmith.best${storageRoot()}:${table}:`, (value) =>
      has(value, { id: 'string', at: 'number', stats: 'object' }),
    );
  }

  /** The best first. A tie goes to the earlier. */
  all(): Best[] {
    const placeOf = ({ stats, at }: Best): number[] => [...rankValues(this.stack.ranking, stats), at];
    return this.shelf.all().sort((a, b) => {
      const [ours, theirs] = [placeOf(a), placeOf(b)];
      const differing = ours.findIndex((value, index) => value !== theirs[index]);
      return differing < 0 ? 0 : ours[differing] - theirs[differing];
    });
  }

  /** Gives its id, or nothing for a game that cannot count. Adding a game again changes nothing. */
  add({ plugins: _, assets: __, log, ...rest }: Replay): string | undefined {
    const { result, stats } = rest.claim;
    if (!result || result.fault || (this.stack.ranking.winnersOnly && result.outcome !== 'won')) return undefined;
    const id = `${rest.seed}-${rest.frames}`;
    if (this.all().some((best) => best.id === id)) return id;
    const run = { ...rest, log: toBase64(log) };
    this.shelf.put(id, { id, at: Date.now(), stats, ...(JSON.stringify(run).length <= LONGEST_RUN && { run }) });
    for (const beaten of this.all().slice(TOP_ROWS)) this.shelf.remove(beaten.id);
    return id;
  }

  /** Nothing for a game of an earlier version, whose plugins are no longer here. */
  replayOf({ run }: Best): Replay | undefined {
    if (run?.hash !== this.stack.hash) return undefined;
    const plugins = this.stack.entries.map(({ plugin, options }) => ({ source: plugin.source, options }));
    return { ...run, plugins, log: fromBase64(run.log) };
  }
}
