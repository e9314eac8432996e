import { headingOf } from '../../../core/api/browse.ts';
import type { Card } from '../../../core/api/catalogue.ts';

interface Group {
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

/** Whole games, and then those that stand on another. Each page is grouped apart, so that the next appears where its button was. */
export function gameGroupsOf(games: readonly Card[], pageSize: number): Group[] {
  const groups: Group[] = [];
  for (let first = 0; first < games.length; first += pageSize) {
    const page = games.slice(first, first + pageSize);
    for (const card of page.sort((a, b) => Number(a.base !== null) - Number(b.base !== null))) {
      const heading = card.base === null ? 'More games' : 'Ways to play';
      const last = groups.at(-1);
      if (last?.heading === heading) last.cards.push(card);
      else groups.push({ heading, cards: [card] });
    }
  }
  return groups;
}
