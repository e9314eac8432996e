// The viewer's controls, and their keys.
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { formatFrames } from '../../ui/format.ts';
import { type ReplayClient, SPEEDS } from './client.ts';
import { MistakeMarks } from './review.tsx';

const ICONS = {
  play: 'M4 2l10 6-10 6z',
  pause: 'M3 2h4v12H3zM9 2h4v12H9z',
  frame: 'M3 3l7 5-7 5zM11 3h2v10h-2z',
  piece: 'M1 3l7 5-7 5zM8 3l7 5-7 5z',
};

function actionOf(player: ReplayClient, { key, shiftKey, repeat }: KeyboardEvent): (() => void) | undefined {
  const step = (way: 1 | -1) => () => (shiftKey ? player.stepPiece(way) : player.stepFrame(way));
  const shift = (way: 1 | -1) => () => player.setSpeed(SPEEDS[SPEEDS.indexOf(player.speed) + way] ?? player.speed);
  return new Map([
    [' ', () => repeat || player.play(!player.playing)],
    ['ArrowLeft', step(-1)],
    ['ArrowRight', step(1)],
    ['ArrowDown', shift(-1)],
    ['ArrowUp', shift(1)],
    ['Home', () => player.seek(0)],
    ['End', () => player.seek(player.frames)],
  ]).get(key);
}

function useKeys(player: ReplayClient): void {
  useEffect(() => {
    const keyDown = (event: KeyboardEvent): void => {
      const act = actionOf(player, event);
      const own = `dialog, select, textarea${event.key === ' ' ? ', button, summary' : ''}`;
      if (!act || event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).closest(own)) return;
      event.preventDefault();
      act();
    };
    addEventListener('keydown', keyDown);
    return () => removeEventListener('keydown', keyDown);
  }, [player]);
}

export function Transport({ player, hidesLength }: { player: ReplayClient; hidesLength: boolean }): JSX.Element {
  useKeys(player);
  const { frame, frames, playing } = player;
  const button = (label: string, icon: keyof typeof ICONS, act: () => void, style?: string): JSX.Element => (
    <button
      type="button"
      class={style}
      aria-label={label}
      title={label}
      data-rapid={style !== 'primary' || undefined}
      onClick={act}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
  return (
    <div class="transport">
      <MistakeMarks player={player} />
      <input
        type="range"
        style={hidesLength ? { visibility: 'hidden' } : undefined}
        aria-label="Position"
        aria-valuetext={`${formatFrames(frame)}, frame ${frame}`}
        max={frames}
        value={frame}
        onInput={(event) => player.seek(event.currentTarget.valueAsNumber)}
      />
      <span class="clock muted">
        {formatFrames(frame)}
        {!hidesLength && ` / ${formatFrames(frames)}`}
        <small>Frame {frame}</small>
      </span>
      <div class="row">
        {button('Previous piece', 'piece', () => player.stepPiece(-1), 'back')}
        {button('Previous frame', 'frame', () => player.stepFrame(-1), 'back')}
        {button(playing ? 'Pause' : 'Play', playing ? 'pause' : 'play', () => player.play(!playing), 'primary')}
        {button('Next frame', 'frame', () => player.stepFrame(1))}
        {button('Next piece', 'piece', () => player.stepPiece(1))}
      </div>
      <select
        aria-label="Speed"
        value={player.speed}
        onInput={(event) => player.setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </div>
  );
}
