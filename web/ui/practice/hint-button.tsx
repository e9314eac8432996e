import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { View } from '../../../core/engine/view.ts';
import { controlsOf } from '../../input/keymap.ts';
import { labelOfCode } from '../../input/labels.ts';
import type { Bindings } from '../../settings/format.ts';
import { getSettings, useSettings } from '../../settings/store.ts';
import type { PracticeClient } from './client.ts';

const KEY = 'KeyH';

function isKeyFree(bindings: Bindings, view: View | undefined): boolean {
  return view !== undefined && !controlsOf(bindings, view).some(({ codes }) => codes.includes(KEY));
}

/** It has a key too, unless the player or the game has another use for that. */
export function HintButton({ client, onAsk }: { client: PracticeClient; onAsk(): void }): JSX.Element {
  const { view, phase } = client;
  const { bindings } = useSettings();
  useLayoutEffect(() => {
    const keyDown = (event: KeyboardEvent): void => {
      if (event.code !== KEY || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      if ((event.target as Element).closest('input, textarea, select, dialog')) return;
      if (isKeyFree(getSettings().bindings, client.view)) onAsk();
    };
    addEventListener('keydown', keyDown);
    return () => removeEventListener('keydown', keyDown);
  }, [client]);
  const key = isKeyFree(bindings, view) ? labelOfCode(KEY) : undefined;
  return (
    <button
      type="button"
      title={`Show the bot's move${key ? ` (${key})` : ''}`}
      aria-keyshortcuts={key}
      disabled={phase === 'over' || phase === 'failed'}
      onClick={onAsk}
    >
      Hint
    </button>
  );
}
