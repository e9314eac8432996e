import { expect, test } from 'vitest';
import { Bot } from '../../../core/bot/bot.ts';
import { checkHandling } from '../../../core/engine/handling.ts';
import { Prediction } from '../../../core/match/prediction.ts';
import { readClientMessage } from '../../../core/match/read.ts';
import { Seat } from '../../../core/match/seat.ts';
import { createRandom } from '../../../core/random.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';
import { plugin } from '../../support/files.ts';
import { SEED } from '../../support/seed.ts';

// The score depends on exactly when each message came.
const WITNESS = plugin(
  'witness',
  `receive(event, game) { game.stats.score = (game.stats.score * 31 + game.frame + game.piece.x + 9) % 1e9; }`,
);

test('mail that comes late is put where the server put it, without running the whole game again', () => {
  const random = createRandom(SEED);
  const stack = resolveLocal(`guideline+${WITNESS}`);
  const seat = new Seat(sandbox(), 0, 1, { stack, pace: null });
  let locks = 0;
  const counter = { hear: ({ type }) => type === 'lock' && locks++ };
  const game = new Prediction(sandbox(), stack, { round: 0, seed: 1 }, seat.sync(null), undefined, [counter]);
  let [bot, onTheWay] = [new Bot(game.session, { framesPerPiece: 10 }), []];
  for (let frame = 0; frame <= 4000; frame++) {
    game.advanceTo(frame);
    bot.act();
    for (const play of game.report()) seat.take(play, frame);
    seat.advance(frame);
    if (frame < 3900 && random() < 0.05) {
      const mail = { kind: 'message', plugin: 'witness', sender: 1, message: 0, time: 16 * (frame + 2) };
      seat.post(mail);
      onTheWay.push(mail);
    }
    if (frame % 25 > 0) continue;
    locks = 0;
    game.hear(frame % 1000 === 500 ? seat.sync(null) : { type: 'mail', mail: onTheWay });
    expect(locks).toBeLessThan(70);
    [bot, onTheWay] = [new Bot(game.session, { framesPerPiece: 10 }), []];
  }
  game.advanceTo(4010);
  for (const play of game.report()) seat.take(play, 4010);
  seat.advance(4010);
  expect(game.corrections).toBeGreaterThan(50);
  expect(game.session.view()).toEqual(seat.session.view());
  expect(game.session.log.bytes).toEqual(seat.session.log.bytes);
  expect(game.session.view().stats.pieces).toBeGreaterThan(300);
});

test("a key held through a room's countdown is charged on both copies of the board", () => {
  const stack = resolveLocal('guideline');
  const seat = new Seat(sandbox(), { seat: 0, seats: 1 }, 1, { stack, pace: null });
  const game = new Prediction(sandbox(), stack, { round: 0, seed: 1 }, seat.sync(null));
  game.apply({ kind: 'handling', handling: checkHandling({ das: 20, arr: 0, heldSoftDrop: 'off' }), time: 0 });
  game.apply({ kind: 'key', action: 'left', down: true, early: 960, time: 0 });
  game.advanceTo(3);
  for (const play of game.report()) seat.take(readClientMessage(JSON.stringify(play)), 3);
  seat.advance(3);
  const { board, piece } = seat.session.state;
  expect([seat.frame, seat.astray, board.fits(piece, -1, 0)]).toEqual([3, false, false]);
});
