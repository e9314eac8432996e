import { definePlugin, type Match } from 'minosmith/plugin';

// The match hooks run on the referee, and share no variable with any board.
const points: number[] = [];

function award(match: Match, seat: number, more: number): void {
  points[seat] = (points[seat] ?? 0) + more;
  match.show('Points', points[seat], seat);
}

export default definePlugin({
  id: 'my-plugin',
  name: 'My plugin',
  description: 'A clear earns a point for each row after its first. The first to reach the goal wins the round.',
  base: 'guideline',
  options: { goal: { label: 'Points to win', default: 10, min: 1, max: 100, step: 1 } },
  // Runs on each player's board.
  score({ rows }, game) {
    if (rows.length > 1) game.send(rows.length - 1, 'match');
  },
  match: {
    start(_event, match) {
      match.show('Goal', match.options.goal);
      for (const { seat } of match.seats) award(match, seat, 0);
    },
    // Hears the messages of every plugin in the stack.
    route({ plugin, from, message }, match) {
      if (plugin === 'my-plugin') award(match, from, message as number);
    },
    // Asked once a second, and when a board has ended. Left alone, the last player standing wins.
    judge(event, match) {
      const most = Math.max(...points);
      if (most >= match.options.goal) event.winners = [...points.keys()].filter((seat) => points[seat] === most);
    },
  },
});
