// All that is heard of a game, in play or in a replay.
import { useEffect } from 'preact/hooks';
import type { View } from '../../core/engine/view.ts';
import type { Skin } from '../../core/plugin-api.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import type { Phase, Showable } from '../game/client.ts';
import { getSettings, useSettings } from '../settings/store.ts';
import { cueNamed, cuesOf } from '../sound/cues.ts';
import type { MusicState } from '../sound/music.ts';
import { playNotes } from '../sound/tones.ts';
import { useEachFrame } from './game-hooks.ts';

/** A game in play has a phase and a count. A replay is playing or not. */
type Audible = Showable & { readonly view: View; phase?: Phase; count?: number; playing?: boolean };

/** A game with no sound files and no music never fetches this. */
let media: typeof import('../sound/media.ts') | undefined;
let loading: Promise<unknown> | undefined;

/** Without it the game has the engine's own sounds. */
function loadMedia(): Promise<unknown> {
  loading ??= import('../sound/media.ts').then((module) => (media = module)).catch(() => {});
  return loading;
}

function stateOf({ phase, playing = phase === 'running', view }: Audible): MusicState {
  return view.result ? 'over' : playing ? 'on' : 'paused';
}

/** The count, or how the game ended. It is heard when it changes. */
function momentOf({ phase, count = 0, view }: Audible): number | 'won' | 'lost' {
  return (phase === 'over' && view.result?.outcome) || (phase === 'countdown' ? Math.max(0, count) : 0);
}

export function useGameSound(game: Audible, stack: Stack | undefined, skin: Skin | undefined): void {
  const { volume, modSounds } = useSettings();
  const isOn = volume > 0;
  useEffect(() => {
    const entries = (modSounds && stack?.entries) || [];
    if (isOn && (skin?.sounds || entries.some(({ plugin }) => plugin.source.assets)))
      void loadMedia().then(() => media?.fetchAhead(skin, entries));
  }, [skin, stack, isOn, modSounds]);
  useEffect(() => () => media?.release(game), [game]);
  useEachFrame(game, () => {
    let moment = momentOf(game);
    let state = stateOf(game);
    return (effects) => {
      const { view } = game;
      const settings = getSettings();
      const track = (settings.modSounds && view.music) || skin?.music;
      if (track && settings.musicVolume > 0) void loadMedia();
      if (state !== 'paused' && stateOf(game) === 'paused') media?.stopSounds(game);
      state = stateOf(game);
      media?.setMusic(game, track, state);

      const before = moment;
      moment = momentOf(game);
      if (effects.length === 0 && moment === before) return;
      const cues = cuesOf(effects, view.stats.combo ?? 0);
      if (moment && moment !== before) cues.push(cueNamed(typeof moment === 'number' ? 'count' : moment));
      const notes = cues.flatMap((cue) => (media?.playCue(game, skin, cue) ? [] : cue.notes));
      for (const effect of settings.modSounds ? effects : []) {
        if (effect.type === 'tone') notes.push([effect.hertz, Math.min(10, effect.frames / 60), 0.25]);
        if (effect.type === 'sound') media?.playSound(game, effect);
      }
      playNotes(notes);
    };
  }, [skin]);
}
