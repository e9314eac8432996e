// The stretches of time that a leaderboard covers. All are in UTC.

export const DAY_MS: number = 24 * 3600 * 1000;
export const WEEK_MS: number = 7 * DAY_MS;
const FIRST_MONDAY = Date.UTC(1970, 0, 5);

/** A week goes by the date of its Monday. A day is a daily challenge's. */
export type Period = 'all' | `week ${string}` | `day ${string}`;

/** As in "2026-01-31". */
export function dateOf(at: number): string {
  return new Date(at).toISOString().slice(0, 10);
}

export function endOf(date: string): number {
  return Date.parse(date) + DAY_MS;
}

export function mondayOf(at: number): number {
  return FIRST_MONDAY + Math.floor((at - FIRST_MONDAY) / WEEK_MS) * WEEK_MS;
}

export function weekOf(at: number): Period {
  return `week ${dateOf(mondayOf(at))}`;
}
