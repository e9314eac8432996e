import { definePlugin } from 'minosmith/plugin';

let bag: string[] = [];

export default definePlugin({
  id: 'bag',
  name: 'Bag',
  description: 'Deals the whole set in a shuffled order, then shuffles again.',
  role: 'randomizer',
  deal(event, game) {
    if (bag.length === 0) bag = game.pieces.map((piece) => piece.id);
    if (bag.length === 0) return;
    const index = Math.floor(game.random() * bag.length);
    event.piece = { id: bag[index] };
    bag[index] = bag[bag.length - 1];
    bag.pop();
  },
});
