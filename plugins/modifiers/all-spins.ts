import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'all-spins',
  name: 'All-spins',
  description: 'Any piece that is turned into a place where it cannot move counts as a spin.',
  category: 'Scoring',
  options: { mini: { label: 'Count them as mini spins', default: false } },
  when: { lock: { lastMove: 'rotate', stuck: true }, score: { spin: ['mini', 'full'] } },
  lock(event, game) {
    if (event.spin === 'none') event.spin = game.options.mini ? 'mini' : 'full';
  },
  score(event) {
    // Older scoring knows nothing of spins, so there they are paid for here.
    if (event.labels.some((label) => label.includes('spin'))) return;
    event.points += (event.spin === 'mini' ? 100 : 400) * (event.rows.length + 1);
    event.labels.push(`${event.piece?.id}-spin`);
  },
});
