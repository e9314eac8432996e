import { definePlugin } from 'minosmith/plugin';

let last: string | undefined;

export default definePlugin({
  id: 'nes-randomizer',
  name: '8-bit randomizer',
  description: 'Rolls again, once, to avoid a repeat, so that long droughts can happen.',
  role: 'randomizer',
  deal(event, { pieces, random }) {
    if (pieces.length === 0) return;
    const roll = (sides: number): string | undefined => pieces[Math.floor(random() * sides)]?.id;
    // The side past the last piece is a blank.
    const first = roll(pieces.length + 1);
    last = first === undefined || first === last ? roll(pieces.length) : first;
    if (last) event.piece = { id: last };
  },
});
