// A game has started once what the player does makes a difference.
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import type { Steps } from '../steps.ts';
import { Session } from '../timeline/session.ts';
import { MINUTE, masher } from './trials.ts';

const LOOK_EVERY = 20;

/** Plays one game with keys and one without, side by side. A menu counts as something to do. */
function* keysMatter(sandbox: Sandbox, stack: Stack, frames: number): Steps<boolean> {
  const sessions: Session[] = [];
  try {
    for (const _ of [0, 1]) sessions.push(new Session(sandbox, stack, { seed: 1 }));
    const [played, idle] = sessions;
    const mash = masher(played);
    while (played.frame < frames && !(played.result && idle.result)) {
      if (sessions.some(({ state }) => state.menu)) return true;
      if (!played.result) mash();
      for (const session of sessions) session.tick();
      const isDue = played.frame % LOOK_EVERY === 0 || sessions.some(({ result }) => result);
      if (isDue && JSON.stringify(played.view()) !== JSON.stringify(idle.view())) return true;
      yield;
    }
    return false;
  } finally {
    for (const session of sessions) session.close();
  }
}

/** Undefined if it does start. `played` are games that have been played to their ends, or for long. */
export function* whyNoStart(sandbox: Sandbox, stack: Stack, played: readonly Session[]): Steps<string | undefined> {
  const longest = Math.max(...played.map(({ frame }) => frame));
  if (longest > 1 && played.some(({ game }) => game.stats.pieces > 0)) return undefined;
  if (yield* keysMatter(sandbox, stack, Math.min(longest + 1, MINUTE))) return undefined;
  const [{ result, frame }] = played;
  const when = longest <= 1 ? 'at once' : `at frame ${frame}, whatever is pressed`;
  return result && result.reason !== 'noPieces'
    ? `The game never starts: it is ${result.outcome} ${when} (${result.reason}).`
    : 'The game never starts: no piece is ever played, and no key changes anything.';
}
