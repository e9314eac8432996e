// Keys are bound by their place on the keyboard, and named by what the player's layout prints there.
const printed = new Map<string, string>();
let changes = 0;

const NAMES: Readonly<Record<string, string>> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  ShiftLeft: 'Shift',
  ControlLeft: 'Ctrl',
  AltLeft: 'Alt',
};
const PAD_BUTTONS = ['A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT', 'Back', 'Start', 'L3', 'R3'];

function learn(code: string, key: string): void {
  if (printed.get(code) !== key) changes++;
  printed.set(code, key);
}

/** Only some browsers will tell the whole layout. */
export async function readLayout(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  for (const [code, key] of layout ?? []) if (!printed.has(code)) learn(code, key);
}

/** Changes when a label does. */
export function knownLabels(): number {
  return changes;
}

/** The others show it a key at a time. */
export function learnKey({ code, key, shiftKey, altKey }: KeyboardEvent): void {
  if (/^\S$/u.test(key) && !shiftKey && !altKey && !code.startsWith('Numpad')) learn(code, key);
}

export function labelOfCode(code: string): string {
  const [, device, control] = /^(Pad|Stick)(.+)/.exec(code) ?? [];
  const [, axis, way] = /^PadAxis(\d+)(.)/.exec(code) ?? [];
  if (axis) return `Axis ${axis}${way === 'M' ? '−' : '+'}`;
  if (device) return `${device} ${NAMES[`Arrow${control}`] ?? PAD_BUTTONS[Number(control)] ?? control}`;
  const name = printed.get(code)?.toUpperCase() ?? (Object.hasOwn(NAMES, code) ? NAMES[code] : undefined);
  return name ?? code.replace(/^(Key|Digit)/, '').replace(/(?<=[a-z])(?=[A-Z\d])/g, ' ');
}
