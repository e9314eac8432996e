// Puts into words what stopped a plugin.
import type { Cause, FaultKind } from '../errors.ts';

/** An exception as the guest read it. A plugin may have put anything in it. */
export interface Thrown {
  name: string;
  message: string;
  stack: string;
  /** Present if it was one of the engine's own refusals. */
  refusal?: Omit<Cause, 'reason'>;
}

export const CAUSES = {
  time: {
    code: 'too-slow',
    values: {},
    reason: 'it took too long. Look for a loop that never ends, or spread the work over several frames.',
  },
  sustained: {
    code: 'too-slow',
    values: { sustained: true },
    reason: 'it took too long over many events. Do less work in each frame.',
  },
  memory: {
    code: 'out-of-memory',
    values: {},
    reason: 'it ran out of memory. A game has about 10 MB for all of its plugins.',
  },
  stack: {
    code: 'stack-overflow',
    values: {},
    reason: 'too much recursion: calls are nested too deeply and overflow the stack.',
  },
  promise: {
    code: 'async',
    values: {},
    reason:
      'a promise is waiting, but nothing is async in a game. Do the work now, or use game.after(frames, callback).',
  },
} satisfies Record<string, Cause>;

const NO_CLOCK = 'A plugin has no clock: use game.frame, which counts 60 a second.';
const NO_OUTSIDE =
  'A plugin cannot reach files, the network or the page; game.show and game.announce put text on screen.';
const MISSING_GLOBALS: [names: string[], hint: string][] = [
  [['Date', 'performance'], NO_CLOCK],
  [['setTimeout', 'queueMicrotask', 'setImmediate'], 'Use game.after(frames, callback).'],
  [['setInterval', 'requestAnimationFrame'], 'Use game.every(frames, callback), or the tick hook.'],
  [['clearTimeout', 'clearInterval'], 'game.after and game.every return a function that cancels them.'],
  [['structuredClone'], 'Copy with { ...object }, or JSON.parse(JSON.stringify(value)).'],
  [['module'], 'Write "export default definePlugin({ … })" in place of module.exports.'],
  [['require'], `Use import, as in: import { definePlugin } from 'minosmith/plugin';`],
  [['definePlugin'], `Start the file with: import { definePlugin } from 'minosmith/plugin';`],
  [['game', 'event'], 'A hook receives it as a parameter, as in: lock(event, game) { … }'],
  [['fetch', 'process', 'window', 'document', 'localStorage', 'XMLHttpRequest', 'WebSocket', 'alert'], NO_OUTSIDE],
];

/** The one place that knows QuickJS's words. The group is the variable or property that the error is about. */
const PROBLEMS: [problem: string, error: RegExp][] = [
  ['not-defined', /^ReferenceError: '?([^' ]+)'? is not defined/],
  ['read-only', /^TypeError: '([^']+)' is read-only$/],
  ['frozen', /^TypeError: (?:object is not extensible|could not delete property)$/],
  ['read-of-null', /^TypeError: cannot read property '([^']+)' of null$/],
];

function recognize(error: string): { problem?: string; subject?: string } {
  for (const [problem, pattern] of PROBLEMS) {
    const found = pattern.exec(error);
    if (found) return found[1] ? { problem, subject: found[1] } : { problem };
  }
  return {};
}

export function explainThrown({ name, message, refusal }: Thrown): Cause & { kind: FaultKind } {
  if (refusal) return { kind: 'error', ...refusal, reason: message };
  if (message === 'stack overflow') return { kind: 'stack', ...CAUSES.stack };
  if (name === 'InternalError' && /^(out of memory|string too long)/.test(message)) {
    return { kind: 'memory', ...CAUSES.memory };
  }
  const known = recognize(`${name}: ${message}`);
  const missing = known.problem === 'not-defined' ? known.subject : undefined;
  const hint = MISSING_GLOBALS.find(([names]) => names.includes(missing ?? ''))?.[1];
  if (hint)
    return {
      kind: 'error',
      code: 'no-such-global',
      values: { name: missing },
      reason: `${missing} is not defined. ${hint}`,
    };
  const plain = name === 'Error' || name === 'Refusal' || name === '';
  return {
    kind: 'error',
    code: 'threw',
    values: { name, message, ...known },
    reason: plain ? message || 'it threw an error with no message.' : `${name}: ${message}`,
  };
}
