import type { JSX } from 'preact';
import type { Towards } from '../draw/turn.ts';
import type { Buttons } from './buttons.ts';
import { ACTION_LABELS, type Control, DIRECTIONS, turnDirection } from './keymap.ts';

const STEERING: Readonly<Record<string, number>> = { hardDrop: 0, right: 1, softDrop: 2, left: 3 };
const SIGNS: Readonly<Record<string, string>> = { rotateCw: '↻', rotateCcw: '↺', rotate180: '↻↻', hardDrop: 'Drop' };
/** As many letters as fit across a button at full size. */
const SHORT_FACE = 5;

interface Props {
  buttons: Buttons;
  controls: readonly Control[];
  towards: Towards;
  /** Says what the gestures do, if they are in use. Then only what they cannot do needs a button. */
  gestureHint?: string;
}

/** Where in the cross each control goes. One on an arrow key takes that place, if no steering action has it or it is named for it. */
function waysOf(controls: readonly Control[], towards: Towards): Map<Control, number> {
  const ways = new Map<Control, number>();
  const isOwnArrow = ({ action, label, codes }: Control): number =>
    Number(!Object.hasOwn(ACTION_LABELS, action) && codes.includes(`Arrow${label}`));
  for (const control of controls.toSorted((a, b) => isOwnArrow(b) - isOwnArrow(a))) {
    const way = Object.hasOwn(STEERING, control.action)
      ? turnDirection(STEERING[control.action], towards)
      : DIRECTIONS.findIndex((name) => control.codes.includes(`Arrow${name}`));
    const isPlain =
      Object.hasOwn(SIGNS, control.action) &&
      !Object.hasOwn(STEERING, control.action) &&
      control.label !== DIRECTIONS[way];
    if (way >= 0 && !isPlain && ![...ways.values()].includes(way)) ways.set(control, way);
  }
  return ways;
}

function faceOf({ action, label, named }: Control, way: number | undefined): string {
  const isUsual = !named && Object.hasOwn(ACTION_LABELS, action);
  if (isUsual && Object.hasOwn(SIGNS, action)) return SIGNS[action];
  const isArrow = way !== undefined && (isUsual || label.toLowerCase().endsWith(DIRECTIONS[way].toLowerCase()));
  return isArrow ? '↑→↓←'[way] : label;
}

function TouchButton({ buttons, control, way }: { buttons: Buttons; control: Control; way?: number }) {
  const { action, label } = control;
  const face = faceOf(control, way);
  const release = (event: PointerEvent): void => buttons.release(`touch${event.pointerId}`, event.timeStamp);
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={label}
      data-way={way}
      data-wordy={face.length > SHORT_FACE || undefined}
      onPointerDown={(event) => {
        event.preventDefault();
        buttons.press(`touch${event.pointerId}`, action, event.timeStamp);
      }}
      onPointerUp={release}
      onPointerCancel={release}
      onPointerLeave={release}
      onContextMenu={(event) => event.preventDefault()}
    >
      {face}
    </button>
  );
}

export function TouchButtons({ buttons, controls, towards, gestureHint }: Props): JSX.Element {
  const gestures = gestureHint !== undefined;
  const shown = controls.filter(
    ({ action }) =>
      !action.startsWith('#') && !(gestures && action !== 'rotate180' && Object.hasOwn(ACTION_LABELS, action)),
  );
  const ways = waysOf(gestures ? [] : shown, towards);
  const cluster = (steering: boolean): JSX.Element[] =>
    shown
      .filter((control) => ways.has(control) === steering)
      .sort((a, b) => Number(b.action === 'rotateCcw') - Number(a.action === 'rotateCcw'))
      .map((control) => <TouchButton key={control.action} {...{ buttons, control }} way={ways.get(control)} />);
  return (
    <div class="touch" data-rapid>
      {gestures ? <p>{gestureHint}</p> : <div class="cross">{cluster(true)}</div>}
      <div class="others">{cluster(false)}</div>
    </div>
  );
}
