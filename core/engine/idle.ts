// Frames in which nothing happens but the passing of time. They are counted, and not stepped through.
import { restFor, restingFrames } from './falling.ts';
import { FRAMES, type State, SUBFRAMES } from './state.ts';

function hasWorkWaiting(state: State): boolean {
  return (
    state.buried ||
    state.overflowed ||
    state.resized ||
    state.wantsRefill ||
    state.wantsSpawn ||
    state.acts.length > 0 ||
    state.clearsWanted > 0 ||
    state.retest !== null ||
    state.menus.length > 0
  );
}

/** The first frame in which a key that is held acts again. */
function nextRepeat(state: State): number {
  if (state.direction !== 0 && state.rules.autoShift === 'counter') return 0;
  let time = state.direction === 0 ? Infinity : state.nextShift;
  if (state.repeats) for (const { repeatAt } of state.keys.values()) time = Math.min(time, repeatAt);
  return Math.ceil(time / SUBFRAMES);
}

/** Lets pass, up to frame `limit`, all the frames before the next in which anything can happen. */
export function skipIdleFrames(state: State, limit: number): void {
  const { chain, piece, frame } = state;
  let frames = Math.min(limit, nextRepeat(state) - 1, state.plugins.nextCall() + state.waited - 1) - frame;
  if (frames <= 0 || hasWorkWaiting(state)) return;
  if (chain) frames = Math.min(frames, chain.wait - 1);
  else if (piece) frames = Math.min(frames, restingFrames(state, piece));
  else if (state.rules.autoSpawn) frames = Math.min(frames, state.spawnWait - 1);
  if (frames <= 0) return;

  if (chain) chain.wait -= frames;
  else if (piece) restFor(state, piece, frames);
  else state.spawnWait -= frames;
  state.frame += frames;
  state.counters[FRAMES] = state.frame - state.waited;
  state.now = state.frame * SUBFRAMES;
}
