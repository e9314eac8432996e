import { definePlugin } from 'minosmith/plugin';

let recent: string[] = [];

export default definePlugin({
  id: 'history',
  name: 'History',
  description: 'Rolls again, a few times, for a piece that has not come lately.',
  role: 'randomizer',
  options: {
    size: { label: 'Pieces remembered', default: 4, min: 1, max: 20, step: 1 },
    rolls: { label: 'Most rolls for a piece', default: 6, min: 1, max: 20, step: 1 },
  },
  deal(event, game) {
    const { pieces, options } = game;
    if (pieces.length === 0) return;
    const roll = (): string => pieces[Math.floor(game.random() * pieces.length)].id;
    let id = roll();
    for (let rolls = 1; rolls < options.rolls && recent.includes(id); rolls++) id = roll();
    recent = [...recent, id].slice(-options.size);
    event.piece = { id };
  },
});
