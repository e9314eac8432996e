// Which key or gamepad control does what, in one game.

import type { View } from '../../core/engine/view.ts';
import type { Rules } from '../../core/plugin-api.ts';
import { labelOf } from '../../core/stack/stats.ts';
import { QUARTERS, type Towards } from '../draw/turn.ts';
import { type Bindings, DEFAULT_SETTINGS } from '../settings/format.ts';

export interface Control {
  action: string;
  label: string;
  codes: string[];
  /** A plugin has given it its label. */
  named?: boolean;
}

/** The page's own two begin with "#", so that a plugin may have a "pause" of its own. */
export const ACTION_LABELS: Readonly<Record<string, string>> = {
  left: 'Left',
  right: 'Right',
  softDrop: 'Soft drop',
  hardDrop: 'Hard drop',
  rotateCw: 'Turn right',
  rotateCcw: 'Turn left',
  rotate180: 'Half turn',
  hold: 'Hold',
  '#pause': 'Pause',
  '#restart': 'Restart',
};

/** Of the game that is on the screen, for the settings dialog. */
export const actionsInPlay: { current: View['actions'] } = { current: {} };

export const DIRECTIONS = ['Up', 'Right', 'Down', 'Left'] as const;
const SPARE_KEYS = [...'1234567890'].map((n) => `Digit${n}`).concat([...'QWETYUIOSDFGHJKLVBNM'].map((c) => `Key${c}`));
const SPARE_BUTTONS = ['Pad2', 'Pad7', 'Pad6', 'Pad10', 'Pad11', 'Pad0', 'Pad1', 'Pad3', 'Pad4', 'Pad5'];

export function isPadCode(code: string): boolean {
  return /^(Pad|Stick)/.test(code);
}

/** Where one of `DIRECTIONS` on an upright board points on the screen. */
export function turnDirection(direction: number, towards: Towards): number {
  return (direction + 4 - QUARTERS[towards]) % 4;
}

function turnCode(code: string, towards: Towards): string {
  return code.replace(
    /(?<=^(?:Arrow|Pad|Stick))(?:Up|Right|Down|Left)$/,
    (name) => DIRECTIONS[turnDirection(DIRECTIONS.indexOf(name as 'Up'), towards)],
  );
}

function isOffered(action: string, rules: Pick<Rules, 'hold' | 'halfTurns' | 'hardDrop'>): boolean {
  if (action === 'hold') return rules.hold;
  return action === 'rotate180' ? rules.halfTurns : action !== 'hardDrop' || rules.hardDrop !== 'off';
}

/** Whether it has a hint and a button. A hidden action's key still works, until another action takes it. */
export function isShown(action: string, { rules, actions }: Pick<View, 'rules' | 'actions'>): boolean {
  return isOffered(action, rules) && !(Object.hasOwn(actions, action) && actions[action].hidden);
}

/** A plugin's action gets the key that it asks for, unless that is another action's only one, or one that the player gave it. */
export function controlsOf(bindings: Bindings, view: Pick<View, 'rules' | 'actions'>): Control[] {
  const { rules, actions } = view;
  const towards = rules.fallsTowards;
  const controls = Object.entries(ACTION_LABELS).map(
    ([action, label]): Control => ({
      action,
      label:
        action === 'left' || action === 'right' ? DIRECTIONS[turnDirection(action === 'left' ? 3 : 1, towards)] : label,
      codes: bindings[action].map((code) => turnCode(code, towards)),
    }),
  );
  const given = Object.entries(bindings).flatMap(([action, codes]) => {
    if (!Object.hasOwn(ACTION_LABELS, action)) return Object.hasOwn(actions, action) ? codes : [];
    const added = codes.filter((code) => !DEFAULT_SETTINGS.bindings[action].includes(code));
    return isShown(action, view) ? added.map((code) => turnCode(code, towards)) : [];
  });
  const ownerOf = (code: string): Control | undefined => controls.find(({ codes }) => codes.includes(code));
  const claim = (code: string): boolean => {
    const owner = ownerOf(code);
    if (!owner) return true;
    const rest = owner.codes.filter((each) => each !== code);
    if (isShown(owner.action, view) && !rest.some((each) => isPadCode(each) === isPadCode(code))) return false;
    owner.codes = rest;
    return true;
  };
  const isFree = (code: string): boolean => {
    const owner = ownerOf(code);
    return !owner || !isShown(owner.action, view);
  };
  const spare = (pool: string[]): string[] =>
    [...pool.filter((code) => !ownerOf(code)), ...pool.filter(isFree)]
      .filter((code) => !given.includes(code))
      .slice(0, 1)
      .filter(claim);
  for (const [action, { label, key, hidden }] of Object.entries(actions)) {
    const builtIn = controls.find((each) => each.action === action);
    if (builtIn && label !== undefined) Object.assign(builtIn, { label, named: true });
    if (builtIn) continue;
    const chosen = Object.hasOwn(bindings, action) ? bindings[action] : undefined;
    const codes = (chosen ?? (key && !given.includes(key) ? [key] : [])).filter(
      (code) => (!hidden || isFree(code)) && claim(code),
    );
    // An action on an arrow also wants that way on a gamepad.
    const way = key?.startsWith('Arrow') && !codes.some(isPadCode) ? key.slice('Arrow'.length) : undefined;
    if (way) codes.push(...[`Pad${way}`, `Stick${way}`].filter(isFree).filter(claim));
    if (!hidden && codes.every(isPadCode)) codes.unshift(...spare(SPARE_KEYS));
    if (!hidden && !codes.some(isPadCode)) codes.push(...spare(SPARE_BUTTONS));
    controls.push({ action, label: label ?? labelOf(action), codes });
  }
  return controls;
}
