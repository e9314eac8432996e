// The moves of a game without pieces. A tap that changes only the picture steers; one that changes the position acts.
import type { SavedSession } from '../timeline/session.ts';
import { pictureKey, positionKey } from './keys.ts';
import type { Candidate } from './placing.ts';
import type { Branch, Thinking } from './trial.ts';

/** Somewhere that steering leads to, such as a place for a cursor. */
interface Spot {
  taps: readonly string[];
  saved: SavedSession;
  /** What the plugins' hint makes of it. */
  hint: number;
}

const TAP_COST = 0.05;
/** While no tap has acted, it may steer for this many times longer. */
const FRUITLESS = 4;
const MOST_SPOTS = 400;
/** Bytes of sandbox, over all the spots that wait. */
const MOST_MEMORY = 200e6;

/** It steers until the rehearsal has spent `limit`. */
export function tapsFrom({ rehearsal, knowledge }: Thinking, from: Branch, limit: number): Candidate[] {
  const { tapsThatActed, random } = knowledge;
  const { state, size } = rehearsal.enter(from.saved as SavedSession);
  const actions = state.actions.filter((name) => !state.actionSettings[name]?.hidden);
  const position = positionKey(state);
  const first = pictureKey(state);
  const seen = new Set([first]);
  const spots: Spot[] = [{ taps: [], saved: from.saved as SavedSession, hint: rehearsal.hint(true) ?? 0 }];
  const waiting = [...spots];
  const found: Candidate[] = [];
  const add = (spot: Omit<Spot, 'saved'>, taps: readonly string[], held?: string, bonus = 0): void => {
    const all = [...spot.taps, ...taps];
    // Without a hint one spot is as likely as another, and chance keeps it from dwelling on the nearest.
    const guess = from.value + 1000 * spot.hint + (all.length > 1 ? random() : 1) + bonus;
    found.push({
      from,
      move: { kind: 'press', taps: all, held, isBrief: taps.length === 0 },
      guess,
      effort: TAP_COST * (all.length + (held ? 1 : 0)),
    });
  };
  const acts = (action: string): boolean => (tapsThatActed.get(action) ?? 0) > 0;
  const known = new Set(actions.filter(acts));
  const lastLimit = limit + FRUITLESS * (limit - rehearsal.spent);
  const most = Math.min(MOST_SPOTS, MOST_MEMORY / size);

  do {
    const spot = waiting.shift() as Spot;
    for (const action of actions) {
      if (known.has(action)) continue;
      rehearsal.enter(spot.saved).releaseAll();
      rehearsal.session.tap(action);
      const picture = pictureKey(state);
      const hasActed = positionKey(state) !== position;
      const isNew = !hasActed && !seen.has(picture);
      if (hasActed || isNew) tapsThatActed.set(action, (tapsThatActed.get(action) ?? 0) + (hasActed ? 1 : -1));
      if (hasActed && acts(action)) known.add(action);
      // A key that mostly steers has reached something.
      else if (hasActed) add(spot, [action], undefined, state.result?.outcome === 'won' ? Infinity : 1);
      // It may show only as time passes, or while the key is down.
      else if (spot === spots[0] && picture === first) add(spot, [], action);
      if (!isNew || spots.length >= most) continue;
      seen.add(picture);
      const saved = rehearsal.save();
      const next = { taps: [...spot.taps, action], saved, hint: rehearsal.hint(true) ?? 0 };
      spots.push(next);
      waiting.push(next);
    }
    waiting.sort((a, b) => b.hint - a.hint);
  } while (waiting.length > 0 && rehearsal.spent < (known.size > 0 ? limit : lastLimit));

  for (const spot of spots) for (const action of known) add(spot, [action]);
  // Where nothing acts, steering and then letting time pass is the move.
  for (const spot of known.size === 0 ? spots : spots.slice(0, 1)) add(spot, []);
  return found.sort((a, b) => b.guess - a.guess);
}
