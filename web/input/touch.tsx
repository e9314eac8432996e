import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Towards } from '../draw/turn.ts';
import type { Buttons } from './buttons.ts';
import { Gesture } from './gestures.ts';
import { ACTION_LABELS, type Control, turnDirection } from './keymap.ts';

const STEERING: Readonly<Record<string, number>> = { hardDrop: 0, right: 1, softDrop: 2, left: 3 };
const SIGNS: Readonly<Record<string, string>> = { rotateCw: '↻', rotateCcw: '↺', rotate180: '↻↻', hardDrop: 'Drop' };

interface Props {
  buttons: Buttons;
  controls: readonly Control[];
  towards: Towards;
  /** With gestures, only what they cannot do needs a button. */
  gestures: boolean;
}

function TouchButton({ buttons, control, towards }: Pick<Props, 'buttons' | 'towards'> & { control: Control }) {
  const { action, label } = control;
  const way = Object.hasOwn(STEERING, action) ? turnDirection(STEERING[action], towards) : undefined;
  const release = (event: PointerEvent): void => buttons.release(`touch${event.pointerId}`, event.timeStamp);
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={label}
      data-way={way}
      onPointerDown={(event) => {
        event.preventDefault();
        buttons.press(`touch${event.pointerId}`, action, event.timeStamp);
      }}
      onPointerUp={release}
      onPointerCancel={release}
      onPointerLeave={release}
      onContextMenu={(event) => event.preventDefault()}
    >
      {Object.hasOwn(SIGNS, action) ? SIGNS[action] : way === undefined ? label : '↑→↓←'[way]}
    </button>
  );
}

export function TouchButtons({ buttons, controls, towards, gestures }: Props): JSX.Element {
  const shown = controls.filter(
    ({ action }) =>
      !action.startsWith('#') && !(gestures && action !== 'rotate180' && Object.hasOwn(ACTION_LABELS, action)),
  );
  const cluster = (steering: boolean): JSX.Element[] =>
    shown
      .filter(({ action }) => Object.hasOwn(STEERING, action) === steering)
      .sort((a, b) => Number(b.action === 'rotateCcw') - Number(a.action === 'rotateCcw'))
      .map((control) => <TouchButton key={control.action} {...{ buttons, control, towards }} />);
  return (
    <div class="touch">
      {gestures ? (
        <p>Drag to move, tap to turn. Flick {towards} to drop, the other way to hold.</p>
      ) : (
        <div class="cross">{cluster(true)}</div>
      )}
      <div class="others">{cluster(false)}</div>
    </div>
  );
}

/** Handlers for the element that takes gestures. It follows one finger at a time. */
export function useGestures(buttons: Buttons, towards: Towards): JSX.HTMLAttributes<HTMLDivElement> {
  const current = useRef<Gesture>();
  const finish = (how: 'end' | 'cancel') => (event: PointerEvent) => {
    if (!event.isPrimary) return;
    current.current?.[how](event);
    current.current = undefined;
  };
  return {
    onPointerDown(event) {
      if (event.pointerType === 'mouse' || !event.isPrimary || (event.target as Element).closest('.banner')) return;
      const { left, width } = event.currentTarget.getBoundingClientRect();
      const turn = event.clientX < left + width / 2 ? 'rotateCcw' : 'rotateCw';
      current.current = new Gesture(buttons, towards, turn, event);
    },
    onPointerMove: (event) => event.isPrimary && current.current?.move(event),
    onPointerUp: finish('end'),
    onPointerCancel: finish('cancel'),
  };
}
