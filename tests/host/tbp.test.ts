import { expect, test, vi } from 'vitest';
import { Session } from '../../core/timeline/session.ts';
import { sandbox } from '../../host/package.ts';
import { resolveLocal } from '../../host/plugins/catalogue.ts';
import { playOutsideBot } from '../../host/tbp/player.ts';
import { plugin } from '../support/files.ts';
import { BOT, move } from '../support/tbp.ts';

test.for([
  ['the piece in play', 'T', '', 1],
  ['the piece that hold brings', 'O', '', 1],
  ['one that a plugin then spawns elsewhere', 'O', 'spawn({ piece }) { piece.x += 2; }', 2],
] as const)('the route for %s is searched for no more often than it must be', async ([, type, hook, searches]) => {
  const dealer = plugin('dealer', `ready(_, game) { game.queue = [{ id: 'T' }, { id: 'O' }]; }, ${hook}`);
  const session = new Session(sandbox(), resolveLocal(`guideline+${dealer}`), { seed: 1 });
  const speculate = vi.spyOn(session, 'speculate');
  const command = `${BOT} '${JSON.stringify([move(type, 'north', 1, 0)])}'`;
  await playOutsideBot(session, command, 60, () => session.game.stats.pieces === 0);
  session.close();
  expect(session.state.board.picture()).toEqual(
    type === 'T' ? ['.#........', '###.......'] : ['.##.......', '.##.......'],
  );
  expect(speculate).toHaveBeenCalledTimes(searches);
});
