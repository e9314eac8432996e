import { definePlugin } from 'minosmith/plugin';
import { best, hasLeft, isInPlay, numbersOf, type Seat, sidesOf } from './parts/seats.ts';
import { isTimeUp } from './parts/time-limit.ts';

/** A team scores its average, so that a smaller one has a chance. */
const scoreOf = (side: readonly Seat[]): number => side.reduce((sum, { stats }) => sum + stats.score, 0) / side.length;

let isChaseOn = false;

export default definePlugin({
  id: 'score-attack',
  name: 'Score attack',
  description: 'The higher score wins. The last one playing goes on until they pass it or top out.',
  howTo: 'Outscore everyone. Your score stands after you top out, but not if you leave.',
  category: 'Matches',
  base: 'guideline',
  options: { minutes: { label: 'Minutes until the scores are final', default: 15, min: 1, max: 55, step: 1 } },
  ranking: { by: [['score', 'high']] },
  receive({ message }, game) {
    game.announce(`Beat ${message} to win`);
  },
  match: {
    start(_event, match) {
      match.show('Top score', 0);
    },
    judge(event, match) {
      const everyone = sidesOf(match.seats);
      const sides = everyone.filter((side) => !hasLeft(side));
      if (everyone.length === 1 || sides.length === 0) return;

      const leaders = best(sides, scoreOf);
      const playing = sides.filter(isInPlay);
      const topScore = Math.floor(scoreOf(leaders[0]));
      match.show('Top score', topScore);

      // A survivor who has only drawn level has yet to pass.
      const hasPassed = playing.length === 1 && leaders.length === 1 && leaders[0] === playing[0];
      const isOver = isTimeUp(match, match.options.minutes) || playing.length === 0 || hasPassed;
      event.winners = isOver ? numbersOf(leaders.flat()) : null;
      if (playing.length !== 1) return;

      const [chasers] = playing;
      const gap = isOver ? null : Math.ceil(scoreOf(leaders[0]) - scoreOf(chasers));
      for (const { seat } of chasers) {
        match.show('Behind by', gap, seat);
        if (!isOver && !isChaseOn) match.tell(seat, topScore);
      }
      isChaseOn = true;
    },
  },
});
