import { openMatch } from 'minosmith';
import { expect, onTestFinished, test } from 'vitest';
import { clearRows } from './moves.ts';

async function open(variant: string, seats: number) {
  const match = await openMatch(variant, { seats });
  onTestFinished(() => match.close());
  return match;
}

test('teams go by seat up to the 99th', async () => {
  const { games } = await open('teams:teams=4', 99);
  expect([0, 1, 4, 98].map((seat) => games[seat].fields.Team)).toEqual(['Ember', 'Frost', 'Ember', 'Moss']);
});

test.each(['score-attack', 'royale+items', 'teams+king', 'boss'])(
  '%s copes with 99 boards that all attack in one moment, and all end in another',
  async (variant) => {
    const match = await open(variant, 99);
    for (const game of match.games) clearRows(game, 4);
    match.tick(70);
    for (const game of match.games) while (!game.result) game.tap('hardDrop');
    match.tick();
    expect(match.result).not.toBeNull();
  },
);
