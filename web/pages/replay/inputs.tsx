import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ReplayFrame } from '../../game/worker/replay-viewer.ts';
import { controlsOf, isShown } from '../../input/keymap.ts';
import { DEFAULT_SETTINGS } from '../../settings/format.ts';
import { formatFrames } from '../../ui/format.ts';
import type { ReplayClient } from './client.ts';

/** A tap shorter than a frame stays lit for long enough to be seen. */
const GLOW_FRAMES = 4;

function controlsIn({ view }: ReplayFrame): { action: string; label: string }[] {
  return controlsOf(DEFAULT_SETTINGS.bindings, view).filter(({ action }) => !action.startsWith('#'));
}

/** A lamp for each of the game's keys. */
export function Lamps({ shown }: { shown: ReplayFrame }): JSX.Element {
  const { view, held, presses } = shown;
  const tapped = presses.filter(({ frame }) => view.frame - frame < GLOW_FRAMES).map(({ action }) => action);
  return (
    <ul class="lamps" aria-label="Inputs">
      {controlsIn(shown)
        .filter(({ action }) => isShown(action, view))
        .map(({ action, label }) => (
          <li key={action} data-lit={held.includes(action) || tapped.includes(action) || undefined}>
            {label}
          </li>
        ))}
    </ul>
  );
}

export function LatestPresses({ shown }: { shown: ReplayFrame }): JSX.Element {
  const labels = new Map(controlsIn(shown).map(({ action, label }) => [action, label]));
  return (
    <ol class="presses" aria-label="Latest presses">
      {shown.presses.toReversed().map(({ action, frame }, i) => (
        <li key={i}>
          {labels.get(action) ?? action} <span class="muted">{formatFrames(frame)}</span>
        </li>
      ))}
    </ol>
  );
}

/** What was chosen in each menu. A click goes there. */
export function Answers({ player }: { player: ReplayClient }): JSX.Element | null {
  const { answers } = player.opened;
  const passed = answers.findLastIndex(({ frame }) => frame <= player.view.frame);
  return useMemo(
    () =>
      answers.length === 0 ? null : (
        <section>
          <h2 class="caption">Choices</h2>
          <ol class="answers">
            {answers.map(({ frame, title, label }, i) => (
              <li key={i}>
                <button type="button" aria-current={i === passed || undefined} onClick={() => player.seek(frame)}>
                  <bdi>{label}</bdi>
                  <small class="muted">
                    {formatFrames(frame)} · <bdi>{title}</bdi>
                  </small>
                </button>
              </li>
            ))}
          </ol>
        </section>
      ),
    [answers, passed],
  );
}
