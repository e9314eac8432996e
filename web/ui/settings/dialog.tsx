import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { readSettingsFile } from '../../settings/file.ts';
import { DEFAULT_SETTINGS, type Settings, writeSettings } from '../../settings/format.ts';
import { isSame } from '../../settings/merge.ts';
import { changeSettings, getSettings } from '../../settings/store.ts';
import { Dialog } from '../dialog.tsx';
import { download } from '../download.ts';
import { BindingsEditor } from './bindings.tsx';
import { HandlingEditor } from './handling.tsx';
import { LookAndSound } from './look-and-sound.tsx';
import { Setting } from './setting.tsx';

const TABS = ['Handling', 'Controls', 'Look and sound'] as const;
const LARGEST_FILE = 100_000;

function Files(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [news, setNews] = useState<{ text: string; before?: Settings }>();
  const replace = (settings: Settings, text: string): void => {
    // A second Reset changes nothing, and must not take away the way back from the first.
    setNews({ text, before: isSame(settings, getSettings()) ? news?.before : getSettings() });
    changeSettings(settings);
  };
  const importFile = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (!file) return;
    const { settings, problems } = readSettingsFile(await file.slice(0, LARGEST_FILE).text());
    input.value = '';
    if (problems.length === 0) replace(settings, 'Imported.');
    else setNews({ text: `Nothing was imported: ${problems[0]}` });
  };
  const undo = (): void => {
    changeSettings(news?.before ?? {});
    setNews(undefined);
  };
  return (
    <div class="row files">
      <button type="button" onClick={() => download('minosmith-settings.json', writeSettings(getSettings()))}>
        Export
      </button>
      <button type="button" onClick={() => picker.current?.click()}>
        Import
      </button>
      <input ref={picker} type="file" accept=".json" hidden onChange={(event) => importFile(event.currentTarget)} />
      <button type="button" onClick={() => replace(DEFAULT_SETTINGS, 'Everything is back to its default.')}>
        Reset
      </button>
      <span role="status">{news?.text}</span>
      {news?.before && (
        <button type="button" onClick={undo}>
          Undo
        </button>
      )}
    </div>
  );
}

export function SettingsDialog({ onClose }: { onClose(): void }): JSX.Element {
  const [tab, setTab] = useState<(typeof TABS)[number]>('Handling');
  return (
    <Dialog title="Settings" class="settings" closer="Done" onClose={onClose}>
      <div class="row tabs">
        {TABS.map((name) => (
          <button type="button" key={name} aria-pressed={name === tab} onClick={() => setTab(name)}>
            {name}
          </button>
        ))}
      </div>
      <div class="sheet">
        {tab === 'Handling' && <HandlingEditor />}
        {tab === 'Controls' && (
          <Setting name="touch" label="On a touch screen" choices={['buttons', 'gestures', 'off']} />
        )}
        {tab === 'Controls' && <BindingsEditor />}
        {tab === 'Look and sound' && <LookAndSound />}
      </div>
      <Files />
    </Dialog>
  );
}
