import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MOST_CARDS } from '../../../core/api/catalogue.ts';
import type { ActionSettings } from '../../../core/plugin-api.ts';
import { loadCatalogue } from '../../game/listings.ts';
import { fetchedManifests } from '../../game/server.ts';
import { actionsInPlay, type Control, isPadCode } from '../../input/keymap.ts';
import { labelOfCode } from '../../input/labels.ts';
import { changeSettings, useSettings } from '../../settings/store.ts';
import { useLoaded } from '../loading.ts';
import { useCapture } from './capture.ts';
import { type Row, rebind, rowsOf } from './rebinding.ts';

/** Keys serve every game, so a row stays, and says what the game that is open makes of it. */
function Renamed({ control, settings }: { control: Control; settings?: ActionSettings }): JSX.Element | null {
  const { label = control.label, hidden } = settings ?? {};
  if (!hidden && label === control.label) return null;
  return <small class="muted">({hidden ? 'not in this game' : `here: ${label}`})</small>;
}

function NoKey({ codes, spare }: Row): JSX.Element | null {
  if (spare) return <small class="muted">{labelOfCode(spare)} until you choose a key</small>;
  return codes.every(isPadCode) ? <small class="mistake">No key</small> : null;
}

export function BindingsEditor(): JSX.Element {
  const { bindings } = useSettings();
  const [target, setTarget] = useState<Control>();
  const [news, setNews] = useState('');
  const usual = useLoaded(() => loadCatalogue({ limit: MOST_CARDS, listings: 'true' }), []).value?.listings ?? [];
  const inGame = actionsInPlay.current;
  const games = [inGame, ...[...usual, ...fetchedManifests].map(({ actions }) => actions ?? {})];
  const controls = rowsOf(bindings, games);
  useCapture(target, (code) => {
    setTarget(undefined);
    if (!target || !code || (code === 'Escape' && target.action !== '#pause')) return;
    const change = rebind(bindings, games, target, code);
    setNews(change.news);
    changeSettings({ bindings: change.bindings });
  });
  const remove = ({ action, codes }: Control, code: string): void =>
    changeSettings({ bindings: { ...bindings, [action]: codes.filter((each) => each !== code) } });
  return (
    <>
      <p class="muted news" role="status">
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
            data-takes-pad={target?.action === control.action || undefined}
            onClick={() => setTarget(control)}
            onBlur={() => setTarget(undefined)}
          >
            {target?.action === control.action ? 'Press a key or button…' : '+'}
          </button>
          <NoKey {...control} />
        </div>
      ))}
    </>
  );
}
