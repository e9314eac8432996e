import { describe, expect, test } from 'vitest';
import { DEFAULT_RULES } from '../../core/engine/rules.ts';
import { EarlyKeys } from '../../web/game/early-keys.ts';
import { pollPads } from '../../web/input/gamepad.ts';
import { describeGestures } from '../../web/input/gestures.ts';
import { controlsOf, isShown } from '../../web/input/keymap.ts';
import { DEFAULT_SETTINGS } from '../../web/settings/format.ts';
import { rebind, rowsOf } from '../../web/ui/settings/rebinding.ts';
import { open } from '../core/replay/games.ts';

test('keys that are down at the start are pressed hold first, each with its age, and a hard drop only if it came after', () => {
  const keys = new EarlyKeys();
  const held = { left: -Infinity, rotateCw: 900, hardDrop: 900, '#restart': 900, hold: 950, right: 1005 };
  keys.devices.add(() => Object.entries(held).map(([action, since]) => ({ action, since })));
  expect(keys.pressesAt(1000).map(([{ action, early }, moment]) => [action, early, moment])).toEqual([
    ['hold', 48, 1000],
    ['rotateCw', 96, 1000],
    ['left', 960, 1000],
    ['right', undefined, 1005],
  ]);
});

describe('a gamepad', () => {
  /** What is down after each of these readings of its axes. */
  function heldAfter(id: string, readings: number[][]): string[] {
    const pad = { id, axes: readings[0], buttons: [] };
    const poll = pollPads(
      () => {},
      () => [pad],
    );
    return readings.map((axes) => {
      pad.axes = axes;
      poll();
      return [...poll.held.keys()].sort().join(' ');
    });
  }

  test.each([9 / 7, 23 / 7])('whose cross is one axis that rests at %d has the usual cross', (rest) => {
    const values = [0, rest, -1, -5 / 7, -3 / 7, -1 / 7, 1 / 7, 3 / 7, 5 / 7, 1, rest];
    expect(
      heldAfter(
        `hat ${rest}`,
        values.map((value) => [0, 0, value]),
      ),
    ).toEqual([
      ...['', '', 'PadUp', 'PadRight PadUp', 'PadRight', 'PadDown PadRight', 'PadDown'],
      ...['PadDown PadLeft', 'PadLeft', 'PadLeft', ''],
    ]);
  });

  test('gives each further axis two controls, of which a trigger at rest presses neither', () => {
    const presses = [];
    const pad = { id: 'triggers', axes: [0, 0, -1, 0], buttons: [] };
    const poll = pollPads(
      (code, down) => down && presses.push(code),
      () => [pad],
    );
    for (pad.axes of [
      [0, 0, -1, 0],
      [0, 0, 1, 0],
      [0, 0, 1, -1],
    ])
      poll();
    expect(presses).toEqual(['PadAxis2Plus', 'PadAxis3Minus']);
  });

  test('whose sticks drift lets go when they are back at rest', () => {
    const rest = [0.4, 0.1, -0.4];
    expect(heldAfter('worn', [rest, [1, 0.1, -1], rest])).toEqual(['', 'PadAxis2Minus StickRight', '']);
  });
});

describe('giving an action a key', () => {
  const give = (actions, action: string, code: string) => {
    const { bindings } = DEFAULT_SETTINGS;
    const target = rowsOf(bindings, [actions]).find((row) => row.action === action);
    const change = rebind(bindings, [actions], target, code);
    const controls = controlsOf(change.bindings, { rules: DEFAULT_RULES, actions });
    return [change.news, controls.filter(({ codes }) => codes.includes(code)).map((control) => control.action)];
  };
  const stop = (key: string) => ({ stop: { label: 'Stop time', key } });

  test.each([
    [stop('KeyV'), 'rotateCcw', 'KeyV', 'V is now Turn left. Stop time moves to 1.'],
    [stop('KeyX'), 'rotateCw', 'KeyX', 'X is now Turn right. Stop time moves to 1.'],
    [{ ...stop('KeyV'), aim: { label: 'Aim', key: 'KeyD' } }, 'aim', 'KeyV', 'V is now Aim. Stop time moves to 1.'],
    [{}, 'hold', 'Space', 'Space is now Hold. Hard drop has no key.'],
    [{}, 'hold', 'Pad0', 'Pad A is now Hold. Turn left has no button.'],
    [{}, 'hold', 'KeyX', 'X is now Hold. It is no longer Turn right.'],
  ])('with %j, %s takes %s, and says so', (actions, action, code, news) => {
    expect(give(actions, action, code)).toEqual([news, [action]]);
  });

  test('leaves it to a plugin in a game that hides that action', () => {
    const actions = { hardDrop: { hidden: true }, up: { label: 'Up', key: 'ArrowUp' } };
    expect(give(actions, 'hardDrop', 'ArrowUp')[1]).toEqual(['up']);
  });
});

test.each([
  ['guideline', 'Drag to move. Drag down to lower. Tap to turn. Flick down to drop. Flick up to hold.'],
  ['nes', 'Drag to move. Drag down to lower. Tap to turn.'],
])('the hint for gestures in %s names what that game has', (variant, hint) => {
  const view = open(variant).view();
  const controls = controlsOf(DEFAULT_SETTINGS.bindings, view).filter(({ action }) => isShown(action, view));
  expect(describeGestures(controls, 'down')).toBe(hint);
});
