import type { Role } from '../../../core/plugin-api.ts';
import type { Listing } from '../../../core/stack/listing.ts';
import { authorOf } from './listings.ts';

export interface Group {
  heading: string;
  listings: Listing[];
}

const ROLE_HEADINGS: Readonly<Record<Role, string>> = {
  goal: 'Goal',
  pieces: 'Pieces',
  rotation: 'Rotation',
  randomizer: 'Randomizer',
  speed: 'Speed',
  scoring: 'Scoring',
};

/** What most players look for comes first, and the fine points last. */
const FIRST = ['Games', 'Goal', 'Pieces'];
const LAST = ['Modifiers', 'Rotation', 'Randomizer', 'Speed', 'Scoring'];

function headingOf({ category, role, playable }: Listing): string {
  return category ?? (role ? ROLE_HEADINGS[role] : playable ? 'Games' : 'Modifiers');
}

function rankOf(heading: string): number {
  return FIRST.includes(heading) ? FIRST.indexOf(heading) - FIRST.length : LAST.indexOf(heading) + 1;
}

export function groupsOf(listings: readonly Listing[]): Group[] {
  return [...new Set(listings.map(headingOf))]
    .sort((a, b) => rankOf(a) - rankOf(b) || a.localeCompare(b))
    .map((heading) => ({ heading, listings: listings.filter((listing) => headingOf(listing) === heading) }));
}

function plain(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Every word of `search` must occur somewhere. */
export function matches(listing: Listing, search: string): boolean {
  const { id, name, description } = listing;
  const text = plain([id, name, description, authorOf(listing), headingOf(listing)].join(' '));
  return plain(search)
    .split(/\s+/)
    .every((word) => text.includes(word));
}
