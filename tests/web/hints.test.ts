import { expect, test } from 'vitest';
import { type Advice, advise } from '../../core/bot/advice.ts';
import { writeReplay } from '../../core/replay/file.ts';
import { replayOf } from '../../core/replay/replay.ts';
import { sandbox } from '../../host/package.ts';
import { ReplayViewer } from '../../web/game/worker/replay-viewer.ts';
import { borderOf } from '../../web/ui/moves/border.ts';
import { spotsOf } from '../../web/ui/moves/spots.ts';
import { describeActions } from '../../web/ui/moves/words.ts';
import { Hint } from '../../web/ui/practice/hint.ts';
import { botGame, open } from '../core/replay/games.ts';

const view = open('guideline').view();
const pieceless = { ...view, piece: null, actions: { flip: { label: 'Flip over' } } };
const advice = (actions: string[], choice: string | null = null): Advice => ({ actions, cells: [[0, 0]], choice });

test("keys are named in runs, by the game's labels and as they point on the screen", () => {
  expect(describeActions({ actions: ['left', 'left', 'left', 'flip', 'left'] }, pieceless)).toBe(
    'Left\u00a0×3, Flip over, Left',
  );
  expect(describeActions({ actions: ['flip'], holdsLast: true }, pieceless)).toBe('Flip over (held down)');
  expect(describeActions({ actions: ['left'] }, { ...view, rules: { ...view.rules, fallsTowards: 'up' } })).toBe(
    'Right',
  );
});

test('an outline has no line between its own cells', () => {
  const edges = borderOf([
    [0, 0],
    [1, 0],
  ]).match(/M[^M]+/g);
  expect(edges.sort()).toEqual(['M0 0h1', 'M0 0v1', 'M0 1h1', 'M1 0h1', 'M1 1h1', 'M2 0v1']);
});

test('a hint outlasts steering and the hold that it asks for, but no other hold', () => {
  const hint = new Hint(advice(['hold']), view);
  expect(hint.words).toMatch(/^Press Hold, then/);
  expect(['left', 'hold', 'rotateCw'].map((action) => hint.follow(action))).toEqual([true, true, true]);
  expect(hint.words).toBe('Place the piece as marked.');
  expect(hint.follow('hold')).toBe(false);
});

test('without a piece, a hint lasts until its last key or a wrong one', () => {
  const follow = (...keys: string[]) => {
    const hint = new Hint(advice(['left', 'left', 'flip']), pieceless);
    return keys.map((key) => hint.follow(key));
  };
  expect(follow('left', 'left', 'flip')).toEqual([true, true, false]);
  expect(follow('left', 'right')).toEqual([true, false]);
});

test('a hint outlasts time, but not a lock or another board', () => {
  const hint = new Hint(advice([]), view);
  const later = { ...view, frame: 50 };
  expect(hint.outlasts({ view: later, effects: [{ type: 'move', frame: 50 }] })).toBe(true);
  expect(hint.outlasts({ view, effects: [{ type: 'lock', frame: 0, id: 'T', cells: [], spin: 'none' }] })).toBe(false);
  expect(hint.outlasts({ view: { ...view, cells: new Uint16Array(10) }, effects: [] })).toBe(false);
  expect(new Hint(null, view).outlasts({ view: later, effects: [] })).toBe(false);
});

test('a review goes a step at a time, and seeking between its steps changes neither', () => {
  const file = writeReplay(replayOf(botGame('guideline', 6)));
  const [alone, watched] = [0, 1].map(() => new ReplayViewer(sandbox(), file));
  const still = alone.show(30, false);
  const steps = [];
  do {
    steps.push(alone.review());
    watched.show(90, false);
    expect(watched.review()).toEqual(steps.at(-1));
    expect(watched.show(30, false)).toEqual(still);
  } while ('progress' in steps.at(-1));
  expect(steps.length).toBeGreaterThan(2);
});

test('only a piece of several colours has them shown in its outline', () => {
  const session = open('pairs', {}, 1);
  const spots = spotsOf(advise(session), session.view());
  const { cells } = session.view().piece;
  expect(spots.map(({ style }) => style.color)).toEqual(cells.map(({ color }) => color));
  expect(cells[0].color).not.toBe(cells[1].color);
  expect(spotsOf({ ...advice([]), cells: view.ghost }, view)).toEqual(view.ghost.map((at) => ({ at })));
});
