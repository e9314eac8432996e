// Where a history's runs go in its plot. Better is always higher, whichever way the board ranks.
import type { History } from '../../../core/api/profiles.ts';

type Run = History['runs'][number];

/** `x` and `y` go from 0 to 1, from the top left. */
interface Dot extends Run {
  x: number;
  y: number;
  /** It beat all before it. */
  record: boolean;
  /** Of the best run so far. */
  bestY: number;
}

export interface Layout {
  dots: Dot[];
  /** The best comes first. */
  ticks: { value: number; y: number }[];
}

export function layOut({ runs, before }: History, better: 'high' | 'low'): Layout {
  const [pickBest, pickWorst] = better === 'high' ? [Math.max, Math.min] : [Math.min, Math.max];
  const values = [...runs.map(({ value }) => value), ...(before === null ? [] : [before])];
  const [top, bottom] = [pickBest(...values), pickWorst(...values)];
  const yOf = (value: number): number => (top === bottom ? 0.5 : Math.abs((top - value) / (top - bottom)));
  let best = before;
  const dots = runs.map((run, index) => {
    const record = best === null || pickBest(best, run.value) !== best;
    best = pickBest(best ?? run.value, run.value);
    return {
      ...run,
      x: runs.length === 1 ? 0.5 : index / (runs.length - 1),
      y: yOf(run.value),
      record,
      bestY: yOf(best),
    };
  });
  return { dots, ticks: [...new Set([top, bottom])].map((value) => ({ value, y: yOf(value) })) };
}
