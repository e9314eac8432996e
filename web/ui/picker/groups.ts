import { headingOf } from '../../../core/api/browse.ts';
import type { Card } from '../../../core/api/catalogue.ts';

export interface Group {
  heading: string;
  cards: Card[];
}

/** What most players look for comes first, and the fine points last. */
const FIRST = ['Games', 'Goal', 'Pieces'];
const LAST = ['Modifiers', 'Rotation', 'Randomizer', 'Speed', 'Scoring'];

function rankOf(heading: string): number {
  return FIRST.includes(heading) ? FIRST.indexOf(heading) - FIRST.length : LAST.indexOf(heading) + 1;
}

export function groupsOf(cards: readonly Card[]): Group[] {
  return [...new Set(cards.map(headingOf))]
    .sort((a, b) => rankOf(a) - rankOf(b) || a.localeCompare(b))
    .map((heading) => ({ heading, cards: cards.filter((card) => headingOf(card) === heading) }));
}
