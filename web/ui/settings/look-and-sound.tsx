import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { changeSettings, useSettings } from '../../settings/store.ts';
import { cueNamed } from '../../sound/cues.ts';
import { fetchAhead, playCue } from '../../sound/media.ts';
import { playNotes } from '../../sound/tones.ts';
import { useSkin } from '../skin.ts';
import { ListenButton } from '../skins/listen.tsx';
import { SkinPicker } from '../skins/picker.tsx';
import { Setting } from './setting.tsx';

function Volumes(): JSX.Element {
  const { volume, musicVolume } = useSettings();
  const skin = useSkin();
  // This also stores them for playing offline.
  useEffect(() => fetchAhead(skin, []), [skin]);
  const sample = (): void => {
    const cue = cueNamed('count');
    if (!playCue(cue, skin, cue)) playNotes(cue.notes);
  };
  return (
    <>
      <div class="field">
        <label for="volume">Volume</label>
        <input
          id="volume"
          type="range"
          value={volume}
          onInput={(event) => changeSettings({ volume: event.currentTarget.valueAsNumber })}
          onChange={sample}
        />
      </div>
      <div class="field">
        <label for="music-volume">Music volume</label>
        <ListenButton skin={skin} />
        <input
          id="music-volume"
          type="range"
          value={musicVolume}
          onInput={(event) => changeSettings({ musicVolume: event.currentTarget.valueAsNumber })}
        />
      </div>
    </>
  );
}

export function LookAndSound(): JSX.Element {
  return (
    <div class="look">
      <SkinPicker />
      <div>
        <h3 class="caption">Sound</h3>
        <Volumes />
        <h3 class="caption">Look</h3>
        <Setting name="theme" label="Theme" choices={['system', 'light', 'dark']} />
        <Setting name="motion" label="Motion" choices={['system', 'full', 'reduced']} />
        <Setting name="patterns" label="Patterns on pieces, for colour-blind play" />
        <Setting name="countdown" label="Count down before a game" />
        <h3 class="caption">What mods may add</h3>
        <Setting name="modEffects" label="Shakes, flashes and bursts" />
        <Setting name="modPictures" label="Pictures" />
        <Setting name="modSounds" label="Sounds and music" />
      </div>
    </div>
  );
}
