import type { Advice } from '../../../core/bot/advice.ts';
import type { View } from '../../../core/engine/view.ts';
import { controlsOf } from '../../input/keymap.ts';
import { DEFAULT_SETTINGS } from '../../settings/format.ts';

/** Such as "Left ×3, Hold", in the game's own labels. */
export function describeActions(
  { actions, holdsLast }: Pick<Advice, 'actions' | 'holdsLast'>,
  view: Pick<View, 'rules' | 'actions'>,
): string {
  const labels = new Map(controlsOf(DEFAULT_SETTINGS.bindings, view).map(({ action, label }) => [action, label]));
  const runs: { action: string; times: number }[] = [];
  for (const action of actions) {
    const last = runs.at(-1);
    if (last?.action === action) last.times++;
    else runs.push({ action, times: 1 });
  }
  const words = runs
    .map(({ action, times }) => (labels.get(action) ?? action) + (times > 1 ? `\u00a0×${times}` : ''))
    .join(', ');
  return holdsLast ? `${words} (held down)` : words;
}
