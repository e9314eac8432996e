import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { MOST_CARDS } from '../../../core/api/catalogue.ts';
import type { ActionSettings } from '../../../core/plugin-api.ts';
import { mergeSettings } from '../../../core/stack/merge.ts';
import { loadCatalogue } from '../../game/listings.ts';
import { fetchedManifests } from '../../game/server.ts';
import { pollPads } from '../../input/gamepad.ts';
import { ACTION_LABELS, actionsInPlay, bind, type Control, isPadCode } from '../../input/keymap.ts';
import { labelOfCode, learnKey } from '../../input/labels.ts';
import { changeSettings, useSettings } from '../../settings/store.ts';
import { labelOf } from '../format.ts';
import { useLoaded } from '../loading.ts';

/** Waits for one key or gamepad control. */
function useCapture(target: Control | undefined, onCode: (code: string) => void): void {
  useLayoutEffect(() => {
    if (!target) return;
    const keyDown = (event: KeyboardEvent): void => {
      event.preventDefault();
      event.stopPropagation();
      learnKey(event);
      if (event.repeat || !event.code) return;
      // The release of Space would click the button again.
      addEventListener('keyup', (release) => release.preventDefault(), { capture: true, once: true });
      onCode(event.code);
    };
    const poll = pollPads((code, down) => down && onCode(code));
    const timer = setInterval(poll, 16);
    addEventListener('keydown', keyDown, true);
    return () => {
      clearInterval(timer);
      removeEventListener('keydown', keyDown, true);
    };
  }, [target]);
}

/** Keys serve every game, so a row stays, and says what the game that is open makes of it. */
function Renamed({ control, settings }: { control: Control; settings?: ActionSettings }): JSX.Element | null {
  const { label = control.label, hidden } = settings ?? {};
  if (!hidden && label === control.label) return null;
  return <small class="muted">({hidden ? 'not in this game' : `here: ${label}`})</small>;
}

export function BindingsEditor(): JSX.Element {
  const { bindings } = useSettings();
  const [target, setTarget] = useState<Control>();
  const [news, setNews] = useState('');
  const usual = useLoaded(() => loadCatalogue({ limit: MOST_CARDS, listings: 'true' }), []).value?.listings ?? [];
  const extras = Object.entries(mergeSettings([...usual, ...fetchedManifests].map(({ actions }) => actions)));
  const inGame = actionsInPlay.current;
  const controls: Control[] = [
    ...Object.entries(ACTION_LABELS).map(([action, label]) => ({ action, label, codes: [...bindings[action]] })),
    ...extras
      .filter(([action, { hidden }]) => !hidden && !Object.hasOwn(ACTION_LABELS, action))
      .map(([action, { label = labelOf(action), key }]) => ({
        action,
        label,
        codes: Object.hasOwn(bindings, action) ? [...bindings[action]] : key ? [key] : [],
      })),
  ];
  useCapture(target, (code) => {
    setTarget(undefined);
    if (!target || (code === 'Escape' && target.action !== '#pause')) return;
    const loser = controls.find(({ action, codes }) => action !== target.action && codes.includes(code));
    setNews(`${labelOfCode(code)} is now ${target.label}${loser ? `, and no longer ${loser.label}` : ''}.`);
    changeSettings({ bindings: bind(bindings, target.action, code, target.codes) });
  });
  const remove = ({ action, codes }: Control, code: string): void =>
    changeSettings({ bindings: { ...bindings, [action]: codes.filter((each) => each !== code) } });
  return (
    <>
      <p class="muted" role="status">
        {news || 'Click a key to remove it. Arrows turn with a board that falls sideways.'}
      </p>
      {controls.map((control) => (
        <div class="binding" key={control.action}>
          <span>
            {control.label} <Renamed control={control} settings={inGame[control.action]} />
          </span>
          {control.codes.map((code) => (
            <button
              type="button"
              key={code}
              class={isPadCode(code) ? 'pad' : 'key'}
              aria-label={`Remove ${labelOfCode(code)} from ${control.label}`}
              onClick={() => remove(control, code)}
            >
              {labelOfCode(code)}
            </button>
          ))}
          <button
            type="button"
            aria-label={`Add a key for ${control.label}`}
            aria-pressed={target?.action === control.action}
            onClick={() => setTarget(control)}
            onBlur={() => setTarget(undefined)}
          >
            {target?.action === control.action ? 'Press a key or button…' : '+'}
          </button>
        </div>
      ))}
    </>
  );
}
