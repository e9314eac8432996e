import { describe, expect, test } from 'vitest';
import { checkHandling, LONGEST_EARLY } from '../../../core/engine/handling.ts';
import { pack, unpack } from '../../../core/match/lockstep.ts';
import { readClientMessage } from '../../../core/match/read.ts';
import { writeReplay } from '../../../core/replay/file.ts';
import { replayOf } from '../../../core/replay/replay.ts';
import { checkInput } from '../../../core/timeline/log.ts';
import type { Session } from '../../../core/timeline/session.ts';
import { open, verifyFile } from '../replay/games.ts';

const pressEarly = (game: Session, action: string, early = LONGEST_EARLY) =>
  game.input({ kind: 'key', action, down: true, early });
const column = ({ state: { piece } }: Session) => piece.x + piece.kind.states[piece.rotation].left;

describe('a key that is down as the game begins', () => {
  test('has charged its auto-shift, and does so again in the replay', () => {
    const game = open('guideline', { das: 20, arr: 0 });
    pressEarly(game, 'left');
    game.tick();
    expect(column(game)).toBe(0);
    game.tap('hardDrop');
    expect(verifyFile(writeReplay(replayOf(game))).picture.at(-1)).toMatch(/^[^.]/);
  });

  test('is charged only for as long as it has been down', () => {
    const game = open('guideline', { das: 20, arr: 0 });
    const start = column(game);
    pressEarly(game, 'left', 5 * 16);
    game.tick(14);
    expect(column(game)).toBe(start - 1);
    game.tick();
    expect(column(game)).toBe(0);
  });

  test('repeats no faster than the ARR', () => {
    const game = open('guideline', { das: 20, arr: 4 });
    const start = column(game);
    pressEarly(game, 'left');
    game.tick(3);
    expect(column(game)).toBe(start - 1);
    game.tick();
    expect(column(game)).toBe(start - 2);
  });

  test.each([
    ['a frame has passed', (game: Session) => game.tick()],
    ['a piece has locked', (game: Session) => game.tap('hardDrop')],
  ])('has no charge once %s', (_, play) => {
    const game = open('guideline', { das: 20, arr: 0 });
    play(game);
    const start = column(game);
    pressEarly(game, 'left');
    game.tick(19);
    expect(column(game)).toBe(start - 1);
  });

  test.each([
    ['guideline', 'always', true],
    ['guideline', 'waiting', true],
    ['guideline', 'off', false],
    ['nes', 'always', false],
  ])('in %s, set to %s, holds and turns the first piece: %s', (variant, setting, acts) => {
    const game = open(variant, { heldRotation: setting, heldHold: setting });
    for (const action of ['hold', 'rotateCw', 'hardDrop']) pressEarly(game, action);
    expect([game.state.held !== null, game.state.piece.rotation === 1]).toEqual([acts, acts]);
    expect(game.game.stats.pieces).toBe(0);
  });

  test('reaches a room as it was made, and nonsense is refused', () => {
    const entry = { kind: 'key', action: 'left', down: true, early: 40, time: 0 } as const;
    const sent = (input: unknown) =>
      readClientMessage(JSON.stringify({ type: 'play', round: 0, frame: 0, inputs: [input] }));
    expect(unpack(sent(pack(entry)).inputs[0])).toEqual(entry);
    for (const early of [0, -1, 1.5, LONGEST_EARLY + 1, '1']) {
      expect(() => sent([0, 'left', 1, early])).toThrow('early');
      expect(() => checkInput({ ...entry, early })).toThrow('early');
    }
  });
});

describe('a held soft drop', () => {
  const hasLanded = ({ state }: Session) => state.board.dropDistance(state.piece) === 0;

  test.each([
    ['always', true],
    ['waiting', false],
    ['off', false],
  ])('set to %s, carries to the next piece: %s', (heldSoftDrop, carries) => {
    const game = open('guideline', { softDropFactor: 'instant', heldSoftDrop });
    game.press('softDrop');
    game.tap('hardDrop');
    game.tick(5);
    expect(hasLanded(game)).toBe(carries);
    game.release('softDrop');
    game.press('softDrop');
    expect(hasLanded(game)).toBe(true);
    game.tap('hardDrop');
    game.tap('hardDrop');
    expect(verifyFile(writeReplay(replayOf(game))).stats).toEqual(game.game.stats);
  });

  test.each([
    ['waiting', true],
    ['off', false],
  ])('set to %s and pressed between two pieces, acts: %s', (heldSoftDrop, acts) => {
    const game = open('master', { softDropFactor: 'instant', heldSoftDrop });
    game.tap('hardDrop');
    while (game.state.piece) game.tick();
    game.press('softDrop');
    while (!game.state.piece) game.tick();
    expect(game.state.softDropping).toBe(acts);
  });

  test('is not named in a handling that has the default, which an older client must be able to read', () => {
    expect(checkHandling({ heldSoftDrop: 'always' })).not.toHaveProperty('heldSoftDrop');
    expect(() => checkHandling({ heldSoftDrop: true })).toThrow('handling.heldSoftDrop');
  });
});
