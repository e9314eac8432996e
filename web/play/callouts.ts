import type { Effect } from '../../core/engine/effects.ts';
import { formatNumber } from '../app/format.ts';

export interface Callout {
  id: number;
  until: number;
  kind: 'score' | 'announce';
  lines: string[];
}

const MOST_ANNOUNCEMENTS = 3;
let nextId = 0;

/** The words over the board: the latest score's labels, and the latest announcements. Unchanged, it is the same list. */
export function nextCallouts(shown: Callout[], effects: readonly Effect[], now: number): Callout[] {
  let list = shown.some(({ until }) => until <= now) ? shown.filter(({ until }) => until > now) : shown;
  const add = (kind: Callout['kind'], lines: string[], most: number, life: number): void => {
    const added = { id: nextId++, until: now + life, kind, lines };
    const same = [...list.filter((each) => each.kind === kind), added].slice(-most);
    list = [...list.filter((each) => each.kind !== kind), ...same];
  };
  for (const effect of effects) {
    if (effect.type === 'announce') add('announce', [effect.text], MOST_ANNOUNCEMENTS, 1600 + 45 * effect.text.length);
    if (effect.type === 'score' && effect.labels.length > 0) {
      const points = effect.points > 0 ? [`+${formatNumber(effect.points)}`] : [];
      add('score', [...effect.labels, ...points], 1, 1400);
    }
  }
  return list;
}
