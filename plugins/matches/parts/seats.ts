// Who is in a round, and on whose side.
import type { Match } from 'minosmith/plugin';

export type Seat = Match['seats'][number];

const FRESH_FRAMES = 60;

let seats: readonly Seat[] = [];
let readAt = -Infinity;

/** Call it in `ended`, so that nothing is aimed at a board that is out. */
export function refreshSeats(match: Match): void {
  seats = match.seats;
  readAt = match.frame;
}

/** Up to a second old. Reading `match.seats` copies every seat, which is too much to do for each message of 99 boards. */
export function recentSeats(match: Match): readonly Seat[] {
  if (match.frame - readAt >= FRESH_FRAMES) refreshSeats(match);
  return seats;
}

/** Equal for the members of a team. */
export const sideOf = ({ seat, team }: Seat): string => (team === null ? `seat ${seat}` : `team ${team}`);

/** The teams, or each player alone. */
export function sidesOf(all: readonly Seat[]): Seat[][] {
  const sides = new Map<string, Seat[]>();
  for (const seat of all) sides.set(sideOf(seat), [...(sides.get(sideOf(seat)) ?? []), seat]);
  return [...sides.values()];
}

/** The opponents of a seat that are still in play. */
export function rivalsOf(match: Match, own: number): Seat[] {
  const all = recentSeats(match);
  const { team } = all[own];
  return all.filter((other) => !other.result && other.seat !== own && (team === null || other.team !== team));
}

export const isInPlay = (side: readonly Seat[]): boolean => side.some(({ result }) => !result);
export const hasLeft = (side: readonly Seat[]): boolean => side.every(({ result }) => result?.reason === 'left');
export const numbersOf = (all: readonly Seat[]): number[] => all.map(({ seat }) => seat);

/** All that share the highest value. */
export function best<T>(items: readonly T[], worth: (item: T) => number): T[] {
  const highest = Math.max(...items.map(worth));
  return items.filter((item) => worth(item) === highest);
}
