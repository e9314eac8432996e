// What each action is bound to, and what follows from giving one a key.
import { DEFAULT_RULES } from '../../../core/engine/rules.ts';
import type { View } from '../../../core/engine/view.ts';
import { ACTION_LABELS, type Control, controlsOf, isPadCode } from '../../input/keymap.ts';
import { labelOfCode } from '../../input/labels.ts';
import type { Bindings } from '../../settings/format.ts';

type Actions = View['actions'];

export interface Row extends Control {
  /** The key that a plugin's action is lent while it has none of its own. */
  spare?: string;
}

const MOST_CODES = 32;

/** `games` has the actions of each game or plugin. An action is shown as it is in the first that has it. */
export function rowsOf(bindings: Bindings, games: readonly Actions[]): Row[] {
  const rows: Row[] = Object.entries(ACTION_LABELS).map(([action, label]) => ({
    action,
    label,
    codes: [...bindings[action]],
  }));
  for (const actions of games) {
    for (const { action, label, codes } of controlsOf(bindings, { rules: DEFAULT_RULES, actions })) {
      if (rows.some((row) => row.action === action) || actions[action].hidden) continue;
      const wanted = Object.hasOwn(bindings, action) ? bindings[action] : [actions[action].key];
      const spare = codes.find((code) => !isPadCode(code) && !wanted.includes(code));
      rows.push({ action, label, codes: codes.filter((code) => wanted.includes(code)), spare });
    }
  }
  return rows;
}

/** Gives `code` to `target`, and takes it from whichever had it. `news` says what became of those. */
export function rebind(
  before: Bindings,
  games: readonly Actions[],
  target: Row,
  code: string,
): { bindings: Bindings; news: string } {
  const without = (codes: readonly string[]): string[] => codes.filter((each) => each !== code);
  const bindings: Record<string, string[]> = Object.fromEntries([
    ...Object.entries(before).map(([action, codes]) => [action, without(codes)]),
    [target.action, [...without(target.codes), code].slice(-MOST_CODES)],
  ]);
  // A plugin may take a key that an action has by default, but not once the player has asked for it back.
  for (const actions of games) {
    const controls = controlsOf(bindings, { rules: DEFAULT_RULES, actions });
    const taker = controls.find(({ codes }) => codes.includes(code))?.action;
    const isRival = controls.some(({ action }) => action === target.action) && !actions[target.action]?.hidden;
    if (isRival && taker && taker !== target.action && !Object.hasOwn(bindings, taker)) bindings[taker] = [];
  }
  const had = rowsOf(before, games).filter(
    (row) => row.action !== target.action && [...row.codes, row.spare].includes(code),
  );
  const losses = rowsOf(bindings, games).flatMap(({ action, label, codes, spare }) => {
    if (codes.includes(code) || spare === code || !had.some((row) => row.action === action)) return [];
    if (spare && !isPadCode(code)) return `${label} moves to ${labelOfCode(spare)}.`;
    const hasAnother = codes.some((each) => isPadCode(each) === isPadCode(code));
    return hasAnother ? `It is no longer ${label}.` : `${label} has no ${isPadCode(code) ? 'button' : 'key'}.`;
  });
  return { bindings, news: [`${labelOfCode(code)} is now ${target.label}.`, ...losses].join(' ') };
}
