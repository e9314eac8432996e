// Which key or gamepad control does what, in one game.
import type { View } from '../../core/engine/view.ts';
import type { Rules } from '../../core/plugin-api.ts';
import { QUARTERS, type Towards } from '../draw/turn.ts';
import type { Bindings } from '../settings/format.ts';

export interface Control {
  action: string;
  label: string;
  codes: string[];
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

export const DIRECTIONS = ['Up', 'Right', 'Down', 'Left'] as const;
const SPARE_KEYS = [...'1234567890'].map((n) => `Digit${n}`).concat([...'QWETYUIOSDFGHJKLVBNM'].map((c) => `Key${c}`));
const SPARE_BUTTONS = ['Pad2', 'Pad7', 'Pad6', 'Pad10', 'Pad11'];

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

export function isOffered(action: string, rules: Pick<Rules, 'hold' | 'halfTurns' | 'hardDrop'>): boolean {
  if (action === 'hold') return rules.hold;
  return action === 'rotate180' ? rules.halfTurns : action !== 'hardDrop' || rules.hardDrop !== 'off';
}

/** A plugin's action gets the key that it asks for, unless that would leave another action without one. */
export function controlsOf(bindings: Bindings, { rules, actions }: Pick<View, 'rules' | 'actions'>): Control[] {
  const towards = rules.fallsTowards;
  const controls = Object.entries(ACTION_LABELS).map(([action, label]) => ({
    action,
    label:
      action === 'left' || action === 'right' ? DIRECTIONS[turnDirection(action === 'left' ? 3 : 1, towards)] : label,
    codes: bindings[action].map((code) => turnCode(code, towards)),
  }));
  const ownerOf = (code: string): Control | undefined => controls.find(({ codes }) => codes.includes(code));
  const claim = (code: string): boolean => {
    const owner = ownerOf(code);
    if (!owner) return true;
    const rest = owner.codes.filter((each) => each !== code);
    if (isOffered(owner.action, rules) && !rest.some((each) => isPadCode(each) === isPadCode(code))) return false;
    owner.codes = rest;
    return true;
  };
  for (const [action, { label = action, key }] of Object.entries(actions)) {
    if (Object.hasOwn(ACTION_LABELS, action)) continue;
    const chosen = Object.hasOwn(bindings, action) ? bindings[action] : undefined;
    const codes = (chosen ?? (key ? [key] : [])).filter(claim);
    const spare = (pool: string[]): string[] => pool.filter((code) => !ownerOf(code)).slice(0, 1);
    if (codes.every(isPadCode)) codes.unshift(...spare(SPARE_KEYS));
    if (!codes.some(isPadCode)) codes.push(...spare(SPARE_BUTTONS));
    controls.push({ action, label, codes });
  }
  return controls;
}

/** Gives `code` to `action`, and takes it from whichever had it. */
export function bind(bindings: Bindings, action: string, code: string, current: readonly string[]): Bindings {
  const without = (codes: readonly string[]): string[] => codes.filter((each) => each !== code);
  const others = Object.entries(bindings).map(([name, codes]) => [name, without(codes)]);
  return { ...Object.fromEntries(others), [action]: [...without(current), code].slice(-32) };
}
