import { DIRECTIONS } from './keymap.ts';

type Pad = Pick<Gamepad, 'axes' | 'buttons'>;

export type Pads = () => readonly (Pad | null)[];

const PUSHED = 0.55;
/** Lower than `PUSHED`, so that a stick resting near the edge does not chatter. */
const STILL_PUSHED = 0.35;
const CROSS = ['PadUp', 'PadDown', 'PadLeft', 'PadRight'];
const FIRST_OF_CROSS = 12;

/** A stick points one way at a time, and upwards only when that is beyond doubt. */
function stickOf([x = 0, y = 0]: readonly number[], before: ReadonlySet<string>): string | undefined {
  const pushes = [-y, x, y, -x];
  const names = DIRECTIONS.map((name) => `Stick${name}`);
  const last = names.findIndex((name) => before.has(name));
  const most = Math.max(...pushes);
  if (pushes[last] > STILL_PUSHED && pushes[last] > most - 0.2) return names[last];
  const way = pushes.lastIndexOf(most);
  return most < PUSHED || (way === 0 && Math.abs(x) > most / 2) ? undefined : names[way];
}

/** The controls that are down on any of `pads`. */
function codesOf(pads: readonly (Pad | null)[], before: ReadonlySet<string>): Set<string> {
  const codes = new Set<string>();
  for (const pad of pads) {
    if (!pad) continue;
    pad.buttons.forEach(({ pressed }, i) => {
      if (pressed) codes.add(CROSS[i - FIRST_OF_CROSS] ?? `Pad${i}`);
    });
    const stick = stickOf(pad.axes, before);
    if (stick) codes.add(stick);
  }
  // A thumb that rolls across the cross brushes "up".
  if (!before.has('PadUp') && (codes.has('PadLeft') || codes.has('PadRight'))) codes.delete('PadUp');
  return codes;
}

/** Returns a function to call once a frame. A pad that is unplugged lets go of everything. */
export function pollPads(
  onChange: (code: string, down: boolean) => void,
  pads: Pads = () => navigator.getGamepads?.() ?? [],
): () => void {
  const read = (before: Set<string>): Set<string> => codesOf(pads(), before);
  let held = read(new Set());
  return () => {
    const before = held;
    held = read(before);
    for (const code of before) if (!held.has(code)) onChange(code, false);
    for (const code of held) if (!before.has(code)) onChange(code, true);
  };
}
