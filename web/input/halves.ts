// One keyboard for two players.
import type { View } from '../../core/engine/view.ts';
import { DEFAULT_SETTINGS } from '../settings/format.ts';
import { type Control, controlsOf, isShown } from './keymap.ts';

interface Half {
  /** From a default key of the whole keyboard to the key that stands for it here. */
  standIns: Readonly<Record<string, string>>;
  /** For plugins' own actions. */
  spares: readonly string[];
}

const keys = (letters: string): string[] => [...letters].map((each) => (/\d/.test(each) ? 'Digit' : 'Key') + each);

export const HALVES: Readonly<Record<'left' | 'right', Half>> = {
  left: {
    standIns: {
      ArrowLeft: 'KeyA',
      ArrowRight: 'KeyD',
      ArrowDown: 'KeyS',
      ArrowUp: 'KeyW',
      Space: 'Space',
      KeyZ: 'KeyQ',
      KeyA: 'KeyE',
      KeyC: 'KeyC',
    },
    spares: [...keys('FGRTVXZB123456'), 'Backquote'],
  },
  right: {
    standIns: {
      ArrowLeft: 'ArrowLeft',
      ArrowRight: 'ArrowRight',
      ArrowDown: 'ArrowDown',
      ArrowUp: 'ArrowUp',
      Space: 'Enter',
      KeyZ: 'Period',
      KeyA: 'Comma',
      KeyC: 'Slash',
    },
    spares: [...keys('LKJOIUMNHY7890'), 'Semicolon'],
  },
};

export function keysOfHalf({ standIns, spares }: Half): string[] {
  return [...Object.values(standIns), ...spares];
}

/** The whole keyboard's default controls, moved into one half. So they too turn with the board, and serve plugins. */
export function controlsOfHalf({ standIns, spares }: Half, view: Pick<View, 'rules' | 'actions'>): Control[] {
  const controls = controlsOf(DEFAULT_SETTINGS.bindings, view)
    .filter(({ action }) => !action.startsWith('#'))
    .map((control) => ({ ...control, codes: control.codes.flatMap((code) => standIns[code] ?? []) }));
  const left = [...spares];
  for (const { action, codes } of controls)
    if (codes.length === 0 && isShown(action, view)) codes.push(...left.splice(0, 1));
  return controls;
}
