import type { Match } from 'minosmith/plugin';

/** Call it in `judge`. It shows the last minute as it runs out. */
export function isTimeUp(match: Match, minutes: number): boolean {
  const seconds = Math.ceil(60 * minutes - match.frame / 60);
  if (seconds <= 60) match.show('Seconds left', Math.max(0, seconds));
  return seconds <= 0;
}
