// The turns of what plugins have declared as data. The guest takes them only in an event that some hook hears too.
import type { Events, KickTable, Point } from '../../plugin-api.ts';
import type { Call } from '../calls.ts';
import { TURN_NAMES, tableFor, turnIndex } from '../kick-tables.ts';
import { Word } from '../layout.ts';
import { ask, deepFreeze, words } from './host.ts';
import { type Kind, kindOf } from './pieces.ts';
import { getRules } from './rules.ts';
import { watchers } from './stats.ts';

const { min, max } = Math;

function spanOf({ states }: Kind): number {
  const columns = states.flatMap((flat) => flat.filter((_, at) => at % 2 === 0));
  return max(...columns) - min(...columns) + 1;
}

// Each is fetched from the host, as a plugin could change its own after it was checked.
function kicks(plugin: number) {
  let tables: KickTable[] | undefined;
  const chosen = new WeakMap<Kind, { cellSize: number; turns: KickTable['turns'] | undefined }>();
  return {
    rotate(event: Events['rotate']): void {
      const kind = kindOf(event.piece, 'event.piece');
      const { cellSize } = getRules();
      let table = chosen.get(kind);
      if (table?.cellSize !== cellSize) {
        tables ??= deepFreeze(ask<KickTable[]>('declared', plugin, 'kicks'));
        table = { cellSize, turns: tableFor(tables, kind.id, spanOf(kind), cellSize)?.turns };
        chosen.set(kind, table);
      }
      event.kicks = (table.turns?.[TURN_NAMES[turnIndex(event.from.rotation, event.turn)]] as Point[]) ?? event.kicks;
    },
  };
}

function dropPoints(plugin: number) {
  const { soft, hard } = ask<{ soft: number; hard: number }>('declared', plugin, 'dropPoints');
  return {
    score(event: Events['score']): void {
      event.points += words[Word.softDrop] * soft + words[Word.hardDrop] * hard;
    },
  };
}

/** By field: makes the hook that does what the plugin at that place has declared. */
export const DECLARED = { kicks, dropPoints };

/** A write to a stat may make the `when` of a plugin hold whose turn is yet to come. */
export function watchConditions(order: Call[][]): void {
  const skips: Record<string, number[]> = Object.create(null);
  for (const { plugin, stats } of order.flat())
    for (const name of stats ?? []) skips[name] = [...(skips[name] ?? []), Word.skipped + plugin];
  for (const name in skips) {
    const [own, other] = [skips[name], watchers[name]];
    watchers[name] = (value) => {
      other?.(value);
      let at = own.length - 1;
      while (at >= 0 && !words[own[at]]) at--;
      if (at >= 0) ask('chooseAgain');
    };
  }
}
