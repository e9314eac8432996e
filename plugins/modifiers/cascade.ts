import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'cascade',
  name: 'Cascade',
  description: 'After a clear, loose pieces fall and may clear again.',
  category: 'Clearing',
  options: { bonus: { label: 'Points for each chain step', default: 200, min: 0, max: 5000, step: 1 } },
  clear(event) {
    const clears = event.rows.length > 0 || event.cells.length > 0;
    // A game that has chosen its own way to fall keeps it.
    if (clears && event.fall === 'rows') event.fall = 'groups';
  },
  score(event, game) {
    if (event.chain === 0) return;
    event.points += event.chain * game.options.bonus;
    const label = `Chain ${event.chain + 1}`;
    if (!event.labels.includes(label)) event.labels.push(label);
  },
});
