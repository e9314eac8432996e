// The first release's plugins told each other of the game through stats. This keeps them in step with what replaced that.
// `level`, `nextLevelAt`, `combo`, `backToBack` and `team` need nothing here: their owners still keep them in the stats.
import { LIMITS } from '../../limits.ts';
import type { Rules } from '../../plugin-api.ts';
import { Word } from '../layout.ts';
import { ask, words } from './host.ts';
import { amendRules, getRules } from './rules.ts';
import { guests } from './running.ts';
import { service } from './services.ts';
import { setStat, stats, watchers } from './stats.ts';

const COLORS_WARNING =
  'the stat "colors" tells other plugins that no rows clear in this game. If that is so, set the rule clearsRows to false; if not, rename the stat.';

const colors = () => service('colors') as { count: number } | undefined;

watchers.cellSize = (size = 1) => {
  if (Number.isInteger(size) && size >= 1 && size <= LIMITS.cellSize && size !== getRules().cellSize)
    guests[words[Word.plugin]].game.setRules({ cellSize: size });
};

watchers.colors = (count) => {
  if (!count) return;
  const matching = colors();
  const { deal, clear } = guests[words[Word.plugin]].untraced as Record<string, unknown>;
  if (matching) matching.count = count;
  // Only a plugin that colours the pieces and decides what clears can mean a matching game by it. The engine is not
  // told, as that plugin expects to be offered the full rows.
  else if (deal && clear) {
    if (getRules().clearsRows) ask('warn', COLORS_WARNING);
    amendRules({ clearsRows: false });
  }
};

/** `changed` holds the rules that have just been set. At the start that is all of them. */
export function publishOldStats(changed: Partial<Record<keyof Rules, unknown>>): void {
  if ('cellSize' in changed) {
    const { cellSize } = getRules();
    if (cellSize !== (stats.cellSize ?? 1)) setStat('cellSize', cellSize === 1 ? undefined : cellSize);
  }
  if ('clearsRows' in changed && !getRules().clearsRows) setStat('colors', colors()?.count ?? stats.colors ?? 1);
}
