// Changes of the rules and of the board's size.
import * as check from '../check.ts';
import { Refusal } from '../errors.ts';
import type { Rules } from '../plugin-api.ts';
import { checkRules, mergeRules } from './rules.ts';
import type { State } from './state.ts';

const SIZES = ['width', 'height', 'hiddenRows'] as const;

/** `layer` replaces that of the plugin at `index`. `given` is the part of it that is new. */
export function setLayer(
  state: State,
  index: number,
  layer: Partial<Rules>,
  given: Partial<Rules>,
  inSetup: boolean,
): void {
  const layers = state.layers.with(index, layer);
  const size = Object.fromEntries(Object.entries(state.size).filter(([name]) => !(inSetup && name in given)));
  // Once the board is in use, `columns` no longer follows the size of the pieces.
  if (!inSetup && state.rules.columns !== null && layer.cellSize !== state.layers[index].cellSize)
    size.width = state.rules.width;
  const rules = mergeRules([...layers, size]);
  const changed = SIZES.find((name) => (name in size && name in given ? given : rules)[name] !== state.rules[name]);
  if (changed && !inSetup)
    throw new Refusal(
      'not-now',
      { action: 'setRules', rule: changed },
      `rules.${changed} can only change in the setup hook. Later, use game.resize.`,
    );
  if (changed) state.board.resize(rules.width, rules.height + rules.hiddenRows);
  Object.assign(state, { layers, size, rules });
}

export function resize(state: State, value: unknown): void {
  const given = check.record(value, 'the size for resize');
  for (const name of Object.keys(given)) check.known(name, 'part of a size', ['width', 'height']);
  if (state.piece)
    throw new Refusal(
      'not-now',
      { action: 'resize' },
      'the board cannot be resized while a piece is in play. Do it in settled, or set game.piece = null first.',
    );
  const size = { ...state.size, ...checkRules(given) };
  const rules = mergeRules([...state.layers, size]);
  state.resized ||= SIZES.some((name) => rules[name] !== state.rules[name]);
  state.board.reshape(rules.width, rules.height + rules.hiddenRows);
  Object.assign(state, { size, rules });
}

/** Returns true if the size had changed. */
export function tellOfSize(state: State): boolean {
  if (!state.resized || state.result) return false;
  state.resized = false;
  state.plugins.resized();
  return true;
}
