// Gives each seat its own share of the keyboard and the gamepads.
import type { Buttons } from '../../input/buttons.ts';
import type { Wiring } from '../../input/devices.ts';
import { controlsOfHalf, HALVES, keysOfHalf } from '../../input/halves.ts';
import { controlsOf, isPadCode } from '../../input/keymap.ts';
import { halfOf, isAlone, type Player, padOf } from './players.ts';

type Keymap = typeof controlsOf;

/** The game's actions, without the page's. */
export function keymapOf(players: readonly Player[], seat: number): Keymap {
  const half = halfOf(players, seat);
  if (half) return (_, view) => controlsOfHalf(HALVES[half], view);
  const isOwn = (code: string): boolean => isAlone(players, seat) || isPadCode(code) === (players[seat].kind === 'pad');
  return (bindings, view) =>
    controlsOf(bindings, view)
      .filter(({ action }) => !action.startsWith('#'))
      .map((control) => ({ ...control, codes: control.codes.filter(isOwn) }));
}

/** The page's actions, which anyone may use, on the keys that no half has. */
export function pageKeymapOf(players: readonly Player[]): Keymap {
  const isShared = players.some((_, seat) => halfOf(players, seat));
  const taken = isShared ? Object.values(HALVES).flatMap(keysOfHalf) : [];
  return (bindings, view) =>
    controlsOf(bindings, view)
      .filter(({ action }) => action.startsWith('#'))
      .map((control) => ({ ...control, codes: control.codes.filter((code) => !taken.includes(code)) }));
}

/** What a menu takes a key of this seat for: a half's four ways are its arrows. Undefined for another seat's key. */
function sourceOf(players: readonly Player[], seat: number, code: string): string | undefined {
  if (isAlone(players, seat) || isPadCode(code)) return code;
  if (players[seat].kind === 'pad') return undefined;
  const half = halfOf(players, seat);
  if (!half) return code;
  const { standIns } = HALVES[half];
  const stoodFor = Object.keys(standIns).find((each) => standIns[each] === code);
  return stoodFor ?? (keysOfHalf(HALVES[half]).includes(code) ? `Spare${code}` : undefined);
}

export function wiringOf(
  players: readonly Player[],
  seat: number,
  buttons: Buttons,
): Pick<Wiring, 'buttons' | 'keymap' | 'pads'> {
  const player = players[seat];
  const ifOwn = <T>(code: string, use: (source: string) => T): T | undefined => {
    const source = sourceOf(players, seat, code);
    return source === undefined ? undefined : use(source);
  };
  return {
    keymap: keymapOf(players, seat),
    pads: isAlone(players, seat) ? undefined : () => (player.kind === 'pad' ? [padOf(player.number)] : []),
    buttons: {
      divert: (press) => ifOwn(press.source, (source) => buttons.divert?.({ ...press, source })) ?? false,
      press: (code, action, moment) => ifOwn(code, (source) => buttons.press(source, action, moment)),
      release: (code, moment) => ifOwn(code, (source) => buttons.release(source, moment)),
      adopt: (code, action, since) => ifOwn(code, (source) => buttons.adopt(source, action, since)),
      heldKeys: () => buttons.heldKeys(),
      releaseAll: (moment) => buttons.releaseAll(moment),
    },
  };
}
