import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { DEFAULT_SETTINGS, readSettings, type Settings, writeSettings } from '../../settings/format.ts';
import { changeSettings, getSettings, useSettings } from '../../settings/store.ts';
import { FANFARES, sound } from '../../sound/sound.ts';
import { Dialog } from '../dialog.tsx';
import { download } from '../download.ts';
import { OptionField } from '../option-field.tsx';
import { BindingsEditor } from './bindings.tsx';
import { HandlingEditor } from './handling.tsx';

const TABS = ['Handling', 'Controls', 'Look and sound'] as const;
const LARGEST_FILE = 100_000;

type Simple = 'touch' | 'theme' | 'motion' | 'patterns' | 'countdown';

function Setting({ name, label, choices }: { name: Simple; label: string; choices?: string[] }): JSX.Element {
  const value = useSettings()[name];
  const option = choices ? { default: choices[0], choices } : { default: false };
  return <OptionField {...{ label, option, value }} onChange={(next) => changeSettings({ [name]: next })} />;
}

function LookAndSound(): JSX.Element {
  const { volume } = useSettings();
  return (
    <>
      <Setting name="theme" label="Theme" choices={['system', 'light', 'dark']} />
      <Setting name="motion" label="Motion" choices={['system', 'full', 'reduced']} />
      <Setting name="patterns" label="Patterns on pieces, for colour-blind play" />
      <Setting name="countdown" label="Count down before a game" />
      <div class="field">
        <label for="volume">Volume</label>
        <input
          id="volume"
          type="range"
          value={volume}
          onInput={(event) => changeSettings({ volume: event.currentTarget.valueAsNumber })}
          onChange={() => sound(FANFARES.count)}
        />
      </div>
    </>
  );
}

function Files(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [news, setNews] = useState<{ text: string; before?: Settings }>();
  const replace = (settings: Settings, text: string): void => {
    setNews({ text, before: getSettings() });
    changeSettings(settings);
  };
  const importFile = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (!file) return;
    const { settings, problems } = readSettings(await file.slice(0, LARGEST_FILE).text());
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
