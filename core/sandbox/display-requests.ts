// What a plugin shows and sounds. None of it changes the game.
import { checkSound } from '../assets.ts';
import * as check from '../check.ts';
import { checkDrawing, checkSpot, PLACES, withLayer } from '../engine/drawings.ts';
import type { Effect } from '../engine/effects.ts';
import { checkTrack } from '../engine/music.ts';
import type { State } from '../engine/state.ts';
import { LIMITS } from '../limits.ts';
import type { PluginRunner, Requests } from './runner.ts';

/** A message, an announcement or a sound is work for whoever receives it, so a flood of them runs out of fuel. */
export const EFFECT_FUEL = 50_000;
/** For each of these in the game, as replacing one layer goes over them all, even when it is then refused. */
const DRAW_FUEL = { layer: 20, drawing: 4 };

/** The type lets one call name several. */
function checkEffects(value: unknown, frame: number): Effect[] {
  const { shake, flash, burst, color } = check.record(value, 'the argument of effect');
  const effects: Effect[] = [];
  if (shake !== undefined)
    effects.push({ type: 'shake', frame, cells: check.number(shake, 'shake', 0, LIMITS.coordinate) });
  if (flash !== undefined) effects.push({ type: 'flash', frame, color: check.color(flash, 'flash') });
  if (burst !== undefined)
    effects.push({
      type: 'burst',
      frame,
      at: checkSpot(burst, 'burst'),
      color: check.color(color, "the burst's color"),
    });
  if (effects.length === 0) check.refuse('the argument of effect', '{ shake }, { flash } or { burst, color }', value);
  return effects;
}

export function displayRequests(state: State, runner: PluginRunner): Requests {
  const { display } = state;
  const tell = (effect: Effect): void => {
    runner.machine.charge(EFFECT_FUEL);
    state.emit?.(effect);
  };
  return {
    show: (label, value) => display.show(label, value),
    overlay: (layer, marks) => display.overlay(layer, marks),
    draw(owner, name, drawings, place) {
      const inGame = display.drawn.reduce((sum, layer) => sum + layer.drawings.length, 0);
      runner.machine.charge(DRAW_FUEL.layer * display.drawn.length + DRAW_FUEL.drawing * inGame);
      display.drawn = withLayer(display.drawn, {
        plugin: check.whole(owner, 'plugin', 0, state.layers.length - 1),
        name: check.text(name, 'the layer for draw'),
        place: check.oneOf(place, 'the place for draw', PLACES),
        drawings: drawings === null ? [] : check.list(drawings, 'drawings', LIMITS.drawings, checkDrawing),
      });
    },
    announce: (text) => tell({ type: 'announce', frame: state.frame, text: check.text(text, 'the text for announce') }),
    effect(given) {
      for (const effect of checkEffects(given, state.frame)) tell(effect);
    },
    tone(pitch, length) {
      const hertz = check.number(pitch, 'the hertz for tone', 1, 20_000);
      const frames = check.number(length, 'the frames for tone', 0, 600);
      tell({ type: 'tone', frame: state.frame, hertz, frames });
    },
    play(sound, settings) {
      const { volume = 1, pitch = 1 } = check.record(settings, 'the settings for play');
      tell({
        type: 'sound',
        frame: state.frame,
        sound: checkSound(sound, 'the sound for play'),
        volume: check.number(volume, 'volume', 0, 1),
        pitch: check.number(pitch, 'pitch', 1 / 16, 16),
      });
    },
    music(track) {
      display.music = track === null ? null : checkTrack(track, 'the track for music');
      tell({ type: 'music', frame: state.frame, track: display.music });
    },
  };
}
