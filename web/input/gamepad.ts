import { DIRECTIONS } from './keymap.ts';

type Pad = Pick<Gamepad, 'id' | 'axes' | 'buttons'>;

export type Pads = () => readonly (Pad | null)[];

const PUSHED = 0.55;
/** Lower than `PUSHED`, so that a stick resting near the edge does not chatter. A worn stick drifts up to it. */
const STILL_PUSHED = 0.45;
const CROSS = ['PadUp', 'PadDown', 'PadLeft', 'PadRight'];
const FIRST_OF_CROSS = 12;

/** While it is set, a game hears only its pause and its restart. */
export const menusHavePad = { current: false };

/** The axes that have been seen to rest outside -1 to 1, by model of pad. Such an axis is a whole cross. */
const hats = new Set<string>();

/** A hat goes clockwise in eight steps, from -1 for up to 1 for up and left. It may read 0 until it is first touched. */
function hatOf(value: number): string[] {
  const step = Math.round((value + 1) * 3.5);
  if (value === 0 || step < 0 || step > 7) return [];
  return [step >> 1, ((step + 1) >> 1) % 4].map((way) => `Pad${DIRECTIONS[way]}`);
}

/** A stick points one way at a time, and upwards only when that is beyond doubt. */
function stickOf([x = 0, y = 0]: readonly number[], before: Poll['held']): string | undefined {
  const pushes = [-y, x, y, -x];
  const names = DIRECTIONS.map((name) => `Stick${name}`);
  const last = names.findIndex((name) => before.has(name));
  const most = Math.max(...pushes);
  if (pushes[last] > STILL_PUSHED && pushes[last] > most - 0.2) return names[last];
  const way = pushes.lastIndexOf(most);
  return most < PUSHED || (way === 0 && Math.abs(x) > most / 2) ? undefined : names[way];
}

/** The controls that are down on any of `pads`. */
function codesOf(pads: readonly (Pad | null)[], before: Poll['held']): Set<string> {
  const codes = new Set<string>();
  for (const pad of pads) {
    if (!pad) continue;
    pad.buttons.forEach(({ pressed }, i) => {
      if (pressed) codes.add(CROSS[i - FIRST_OF_CROSS] ?? `Pad${i}`);
    });
    const axes = pad.axes.map((value, i) => {
      const axis = `${pad.id} ${i}`;
      if (Math.abs(value) > 1.1) hats.add(axis);
      if (hats.has(axis)) {
        for (const code of hatOf(value)) codes.add(code);
        return 0;
      }
      // A trigger that rests at -1 holds its "Minus" down, which does nothing unless it is bound.
      const code = `PadAxis${i}${value < 0 ? 'Minus' : 'Plus'}`;
      if (i > 1 && Math.abs(value) > (before.has(code) ? STILL_PUSHED : PUSHED)) codes.add(code);
      return value;
    });
    const stick = stickOf(axes, before);
    if (stick) codes.add(stick);
  }
  // A thumb that rolls across the cross brushes "up".
  if (!before.has('PadUp') && (codes.has('PadLeft') || codes.has('PadRight'))) codes.delete('PadUp');
  return codes;
}

interface Poll {
  (): void;
  /** What was down at the last call, and since when. */
  held: ReadonlyMap<string, number>;
}

export function connectedPads(): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // A frame may be denied gamepads, and a page on plain HTTP may have none.
    return [];
  }
}

/** Returns a function to call once a frame. A pad that is unplugged lets go of everything. */
export function pollPads(onChange: (code: string, down: boolean) => void, pads: Pads = connectedPads): Poll {
  const held = new Map([...codesOf(pads(), new Map())].map((code) => [code, -Infinity]));
  const poll = (): void => {
    const codes = codesOf(pads(), held);
    for (const code of held.keys()) if (!codes.has(code) && held.delete(code)) onChange(code, false);
    for (const code of codes) {
      if (held.has(code)) continue;
      held.set(code, performance.now());
      onChange(code, true);
    }
  };
  return Object.assign(poll, { held });
}
