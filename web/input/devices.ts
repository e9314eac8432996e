// Connects the keyboard and the gamepads to a game.
import type { Showable } from '../game/client.ts';
import { getSettings } from '../settings/store.ts';
import type { Buttons } from './buttons.ts';
import { type Pads, pollPads } from './gamepad.ts';
import { type Control, controlsOf } from './keymap.ts';
import { learnKey } from './labels.ts';

export interface Wiring {
  client: Pick<Showable, 'view' | 'watch'>;
  buttons: Pick<Buttons, 'divert' | 'press' | 'release' | 'releaseAll'>;
  root: HTMLElement;
  /** Listen only while the focus is inside `root`. */
  scoped: boolean;
  /** These two are for a player who has only some of the keys and gamepads. */
  keymap?: typeof controlsOf;
  pads?: Pads;
}

const TYPING = 'input, textarea, select, [contenteditable]';
const PRESSABLE = 'button:not(.choice), a, summary';
const MODIFIERS = [
  ['ctrlKey', 'Control'],
  ['altKey', 'Alt'],
  ['metaKey', 'Meta'],
] as const;

/** Returns a function that disconnects them. */
export function connectDevices({ client, buttons, root, scoped, keymap = controlsOf, pads }: Wiring): () => void {
  let known: { from: unknown[]; controls: Control[] } | undefined;
  const actionOf = (code: string): string | undefined => {
    const { view } = client;
    if (!view) return undefined;
    const { bindings } = getSettings();
    const from = [bindings, view.rules, view.actions];
    if (!known?.from.every((part, index) => part === from[index])) known = { from, controls: keymap(bindings, view) };
    return known.controls.find(({ codes }) => codes.includes(code))?.action;
  };
  const listening = (): boolean =>
    root.contains(document.activeElement) || (!scoped && !document.querySelector('dialog[open]'));

  const keyDown = (event: KeyboardEvent): void => {
    learnKey(event);
    const { code } = event;
    const action = actionOf(code);
    if (!listening() || document.activeElement?.closest(TYPING)) return;
    // A chord is the browser's, unless the player has made that modifier a game key.
    if (MODIFIERS.some(([flag, name]) => event[flag] && !actionOf(`${name}Left`) && !actionOf(`${name}Right`))) return;
    if (/^(Space|Enter|Tab)$/.test(code) && (event.target as Element).closest?.(PRESSABLE)) return;
    if (scoped && code === 'Escape') return;
    if (buttons.divert?.({ source: code, action, repeat: event.repeat })) {
      event.preventDefault();
      return;
    }
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) buttons.press(code, action, event.timeStamp);
  };
  const keyUp = (event: KeyboardEvent): void => {
    buttons.release(event.code, event.timeStamp);
    // macOS reports no release of a key that went up while Command was down.
    if (event.key === 'Meta') buttons.releaseAll(event.timeStamp);
  };
  const letGo = (): void => buttons.releaseAll(performance.now());

  const controller = new AbortController();
  const options = { signal: controller.signal };
  addEventListener('keydown', keyDown, options);
  addEventListener('keyup', keyUp, options);
  addEventListener('blur', letGo, options);
  document.addEventListener('visibilitychange', letGo, options);
  const unwatch = client.watch(
    pollPads((code, down) => {
      const action = actionOf(code);
      if (!down) buttons.release(code, performance.now());
      else if (!listening()) return;
      else if (action) buttons.press(code, action, performance.now());
      else buttons.divert?.({ source: code });
    }, pads),
  );
  return () => {
    controller.abort();
    unwatch();
    letGo();
  };
}
