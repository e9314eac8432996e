// Ways of playing that the tests of several plugins share.
import { plugin } from '../support/files.ts';
import { play } from '../support/game.ts';

export const leftOf = (cells) => Math.min(...cells.map(([x]) => x));
export const bottomOf = (cells) => Math.min(...cells.map(([, y]) => y));

/** Returns the frames that passed until a piece was in play. */
export function waitForPiece(game) {
  let frames = 0;
  for (; !game.piece && !game.result; frames++) game.tick();
  return frames;
}

/** Locks the piece by whichever drop the rules have. */
export function drop(game) {
  const { pieces } = game.stats;
  game.tap('hardDrop');
  if (game.stats.pieces > pieces) return;
  game.press('softDrop');
  while (game.stats.pieces === pieces && !game.result) game.tick();
  game.release('softDrop');
}

/** Lets an upright I, resting in the first column, lock and clear `count` rows. Cells are left over below four. */
export function clearRows(game, count) {
  waitForPiece(game);
  const { pieces } = game.stats;
  const board = new Array(count).fill('.'.padEnd(game.rules.width, '#'));
  game.arrange({ board, piece: { id: 'I', rotation: 1, cells: [0, 1, 2, 3].map((y) => [0, y]) } });
  game.tap('hardDrop');
  while (game.stats.pieces === pieces && !game.result) game.tick();
}

/** A game with one more plugin on top, written out here. */
export function playWith(variant, hooks) {
  return play(`${variant}+${plugin('extra', hooks)}`);
}
