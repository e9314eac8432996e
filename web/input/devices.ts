// Connects the keyboard and the gamepads to a game.
import type { GameClient } from '../game/client.ts';
import { getSettings } from '../settings/store.ts';
import type { Buttons } from './buttons.ts';
import { menusHavePad, type Pads, pollPads } from './gamepad.ts';
import { keysDown } from './keyboard.ts';
import { type Control, controlsOf } from './keymap.ts';

export interface Wiring {
  client: Pick<GameClient, 'view' | 'phase' | 'watch' | 'earlyKeys'>;
  buttons: Pick<Buttons, 'divert' | 'press' | 'adopt' | 'heldKeys' | 'release' | 'releaseAll'>;
  root: HTMLElement;
  /** Listen only while the focus is inside `root`. */
  scoped: boolean;
  /** These two are for a player who has only some of the keys and gamepads. */
  keymap?: typeof controlsOf;
  pads?: Pads;
}

const TYPING = 'input, textarea, select, [contenteditable]';
const PRESSABLE = 'button:not(.choice), a, summary';
const STEERING = /^(left|right|softDrop)$/;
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

  const isForGame = (event: KeyboardEvent): boolean => {
    const { code } = event;
    if (!listening() || document.activeElement?.closest(TYPING) || (scoped && code === 'Escape')) return false;
    if (/^(Space|Enter|Tab)$/.test(code) && (event.target as Element).closest?.(PRESSABLE)) return false;
    // A chord is the browser's, unless the player has made that modifier a game key.
    return MODIFIERS.every(([flag, name]) => !event[flag] || actionOf(`${name}Left`) || actionOf(`${name}Right`));
  };

  const keyDown = (event: KeyboardEvent): void => {
    const { code } = event;
    const action = actionOf(code);
    if (!isForGame(event)) return;
    if (buttons.divert?.({ source: code, action, repeat: event.repeat })) {
      event.preventDefault();
      return;
    }
    if (!action) return;
    event.preventDefault();
    // A key that went down before the page loaded is first heard of when it repeats.
    if (!event.repeat || (keysDown.get(code) === event && STEERING.test(action)))
      buttons.press(code, action, event.timeStamp);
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
  const poll = pollPads((code, down) => {
    const action = actionOf(code);
    const inMenus = menusHavePad.current && client.phase !== 'running';
    if (!down) buttons.release(code, performance.now());
    else if (!listening() || (inMenus && !action?.startsWith('#'))) return;
    else if (action) buttons.press(code, action, performance.now());
    else buttons.divert?.({ source: code });
  }, pads);
  const unwatch = client.watch(poll);

  const adopt = (code: string, since: number): void => {
    const action = actionOf(code);
    if (action) buttons.adopt(code, action, since);
  };
  const heldKeys: Buttons['heldKeys'] = () => {
    for (const [code, event] of keysDown) if (isForGame(event)) adopt(code, event.repeat ? -Infinity : event.timeStamp);
    if (listening()) for (const [code, since] of poll.held) adopt(code, since);
    return buttons.heldKeys();
  };
  client.earlyKeys.devices.add(heldKeys);
  return () => {
    client.earlyKeys.devices.delete(heldKeys);
    controller.abort();
    unwatch();
    letGo();
  };
}
