// The one piece of music that a page plays. Where several things want some, the last to begin is heard.
import type { Track } from '../../core/plugin-api.ts';
import { speaker, wake } from './speaker.ts';
import { Stream } from './stream.ts';
import { Synth } from './synth.ts';

/** After 'paused' the music goes on from where it was, and after 'over' from its start. */
export type MusicState = 'on' | 'paused' | 'over';

const TICK_MS = 100;
/** Enough to play on through a stall of the page. */
const SECONDS_AHEAD = 0.8;
/** A recording is mastered far louder than notes are mixed. */
const FILE_VOLUME = 0.5;
const wishes = new Map<object, { track: Track; state: MusicState }>();
/** `position` is in seconds, for notes. A stream keeps its own. */
let current: { track: Track; position: number } | undefined;
let isPlaying = false;
let synth: Synth | undefined;
let stream: Stream | undefined;
let timer: ReturnType<typeof setInterval> | undefined;

function pause(): void {
  if (current && synth) current.position = synth.stop();
  synth = undefined;
  stream?.pause();
  isPlaying = false;
}

function eject(): void {
  pause();
  stream?.close();
  current = undefined;
}

function play(track: Track, output: AudioNode): void {
  if (current && current.track !== track && JSON.stringify(current.track) !== JSON.stringify(track)) eject();
  const isNew = !current;
  current = { track, position: current?.position ?? 0 };
  if (isPlaying) return;
  isPlaying = true;
  wake();
  if (typeof track === 'string') {
    stream ??= new Stream(output);
    if (isNew) stream.open(track, { volume: FILE_VOLUME, loop: true });
    else stream.resume();
  } else synth = new Synth(track.voices, output, current.position);
}

/** Also follows the volume, and begins once a browser allows sound. */
function update(): void {
  const all = [...wishes.values()];
  const wish = all.findLast(({ state }) => state === 'on');
  const output = wish && !document.hidden ? speaker('musicVolume') : undefined;
  if (wish && output) play(wish.track, output);
  else if (all.every(({ state }) => state === 'over')) eject();
  else pause();
  synth?.playAhead(SECONDS_AHEAD);
  if (wish) timer ??= setInterval(update, TICK_MS);
  else {
    clearInterval(timer);
    timer = undefined;
  }
}

/** Cheap enough to call in every frame. */
export function setMusic(owner: object, track: Track | undefined, state: MusicState): void {
  const before = wishes.get(owner);
  if (before?.track === track && (!before || before.state === state)) return;
  if (!track || before?.state !== state) wishes.delete(owner);
  if (track) wishes.set(owner, { track, state });
  // Music that is on waits for the next tick, so that a mod cannot have it set up anew in every frame.
  if (timer === undefined || state !== 'on') update();
}

export function dropMusic(owner: object): void {
  setMusic(owner, undefined, 'over');
}

document.addEventListener('visibilitychange', update);
