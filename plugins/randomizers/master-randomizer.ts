import { definePlugin } from 'minosmith/plugin';

const ROLLS = 4;
/** On an empty floor these can force an overhang. */
const BAD_OPENERS = ['S', 'Z', 'O'];

const history = ['Z', 'Z', 'Z', 'Z'];
let opened = false;

export default definePlugin({
  id: 'master-randomizer',
  name: 'Arcade randomizer',
  description: 'Rolls up to four times for a piece that is not among the last four, and never opens with S, Z or O.',
  role: 'randomizer',
  deal(event, { pieces, random }) {
    if (pieces.length === 0) return;
    const openers = opened ? [] : pieces.filter(({ id }) => !BAD_OPENERS.includes(id));
    const choices = openers.length > 0 ? openers : pieces;
    const roll = (): string => choices[Math.floor(random() * choices.length)].id;

    let id = roll();
    for (let rolls = 1; rolls < ROLLS && history.includes(id); rolls++) id = roll();
    history.shift();
    history.push(id);
    opened = true;
    event.piece = { id };
  },
});
