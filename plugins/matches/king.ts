import { type Drawing, definePlugin, type Match } from 'minosmith/plugin';
import { best, hasLeft, isInPlay, numbersOf, recentSeats, type Seat, sideOf, sidesOf } from './parts/seats.ts';
import { isTimeUp } from './parts/time-limit.ts';

const options = {
  points: { label: 'Points to win, at one a second', default: 60, min: 5, max: 600, step: 5 },
  guard: { label: 'Lines of attack that take the crown', default: 4, min: 1, max: 40, step: 1 },
  minutes: { label: 'Minutes until the most points win', default: 5, min: 1, max: 55, step: 1 },
};
type Round = Match<typeof options>;

// biome-ignore format: one outline
const CROWN: Drawing = {
  polygon: [[1.5, 1], [1, 3.5], [2.2, 2.4], [3, 4], [3.8, 2.4], [5, 3.5], [4.5, 1]],
  fill: '#ffcf40',
};

/** `guard` is the lines of attack that the king can still take. */
let king: { seat: number; guard: number; stopScoring(): void } | null = null;
const points = new Map<string, number>();
const pointsOf = (seat: Seat): number => points.get(sideOf(seat)) ?? 0;

function showGuard(match: Round): void {
  if (king) match.show('Crown', { value: king.guard, max: match.options.guard }, king.seat);
}

function depose(match: Round): void {
  if (!king) return;
  king.stopScoring();
  match.show('Crown', null, king.seat);
  match.tell(king.seat, false);
  king = null;
}

function crown(match: Round, heir: Seat): void {
  depose(match);
  const side = recentSeats(match).filter((seat) => sideOf(seat) === sideOf(heir));
  const stopScoring = match.every(60, () => {
    points.set(sideOf(heir), pointsOf(heir) + 1);
    for (const { seat } of side) match.show('Points', { value: pointsOf(heir), max: match.options.points }, seat);
  });
  king = { seat: heir.seat, guard: match.options.guard, stopScoring };
  showGuard(match);
  match.tell(heir.seat, true);
}

export default definePlugin({
  id: 'king',
  name: 'King of the hill',
  description: 'Whoever holds the crown earns a point a second, and everyone else attacks them to take it.',
  howTo: 'Attack to take the crown, and hold it until you have the points to win.',
  category: 'Matches',
  base: 'guideline',
  use: ['versus'],
  conflicts: ['targeting', 'score-attack'],
  options,
  receive({ message: isKing }, game) {
    game.announce(isKing ? 'The crown is yours' : 'Crown lost');
    game.tone(isKing ? 784 : 196, 15);
    game.draw('crown', isKing ? [CROWN] : null, 'right');
  },
  match: {
    start(_event, match) {
      match.show('Points to win', match.options.points);
    },
    route(event, match) {
      if (event.plugin !== 'versus') return;
      const seats = recentSeats(match);
      const attacker = seats[event.from];
      if (king) {
        if (sideOf(attacker) === sideOf(seats[king.seat])) return;
        event.to = [king.seat];
        king.guard -= (event.message as { lines: number }).lines;
      }
      if (king && king.guard > 0) showGuard(match);
      else crown(match, attacker);
    },
    ended({ seat }, match) {
      if (seat === king?.seat) depose(match);
    },
    judge(event, match) {
      const sides = sidesOf(match.seats).filter((side) => !hasLeft(side));
      const playing = sides.filter(isInPlay);
      // Points are no use to a side that is out, unless all are.
      const leaders = best(playing.length > 0 ? playing : sides, ([seat]) => pointsOf(seat)).flat();
      const most = leaders.length > 0 ? pointsOf(leaders[0]) : 0;
      const isOver = isTimeUp(match, match.options.minutes) || most >= match.options.points;
      if (isOver || (playing.length === 0 && most > 0)) event.winners = numbersOf(leaders);
    },
  },
});
