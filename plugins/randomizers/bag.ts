import { definePlugin, type Game } from 'minosmith/plugin';

let bag: string[] = [];
let set: Game['pieces'] = [];

const idsOf = (pieces: Game['pieces']): string[] => pieces.map(({ id }) => id);

export default definePlugin({
  id: 'bag',
  name: 'Bag',
  description: 'Deals the whole set in a shuffled order, then shuffles again.',
  role: 'randomizer',
  deal(event, game) {
    const { pieces } = game;
    // Other pieces start a new bag. The same ones, redrawn, do not.
    if (bag.length === 0 || (pieces !== set && String(idsOf(pieces)) !== String(idsOf(set)))) bag = idsOf(pieces);
    set = pieces;
    if (bag.length === 0) return;
    const index = Math.floor(game.random() * bag.length);
    event.piece = { id: bag[index] };
    bag[index] = bag[bag.length - 1];
    bag.pop();
  },
});
