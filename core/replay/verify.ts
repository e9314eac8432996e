// Runs a replay again from its own sources, and holds it to what it claims.

import { compileSource } from '../compiler/compile.ts';
import { formatFault, Refusal } from '../errors.ts';
import { describePlugin } from '../sandbox/describe.ts';
import { REPLAY_BUDGET } from '../sandbox/fuel.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import { fillOptions, type Stack, stackOf } from '../stack/resolve.ts';
import { Session, type SessionSettings } from '../timeline/session.ts';
import { Playback } from './playback.ts';
import { type Outcome, outcomeOf, type Replay } from './replay.ts';

/** Rebuilds the stack that a replay carries. No installed plugin takes part. */
export function stackOfReplay(sandbox: Sandbox, replay: Replay, compile = compileSource): Stack {
  const entries = replay.plugins.map(({ source, options }) => {
    const plugin = describePlugin(sandbox, compile(source), REPLAY_BUDGET);
    return { plugin, options: fillOptions(plugin, [{ options, by: undefined }]) };
  });
  const stack = stackOf(replay.variant, entries, replay.rulesVersion);
  if (stack.hash !== replay.hash)
    throw new Refusal(
      'damaged',
      { what: 'replay' },
      'The replay has been altered: its plugins or options do not match its hash.',
    );
  return stack;
}

/** A playback at frame 0, under the replay's own seed and handling. */
export function openPlayback(
  sandbox: Sandbox,
  stack: Stack,
  replay: Replay,
  settings: Partial<SessionSettings> = {},
): Playback {
  // A game that ran out of fuel ends at the same frame only under the budget that it had.
  const budget = replay.claim.result?.fault?.kind === 'time' ? 1 : REPLAY_BUDGET;
  return new Playback(
    new Session(sandbox, stack, { ...settings, seed: replay.seed, handling: replay.handling, budget }),
    replay.log,
  );
}

/** In words, or undefined if there is none. A fault's wording may differ between releases, so it does not count. */
export function differenceBetween(claimed: Outcome, actual: Outcome): string | undefined {
  const ending = ({ result }: Outcome): string => (result ? `${result.outcome} (${result.reason})` : 'unfinished');
  if (ending(claimed) !== ending(actual)) {
    const fault = actual.result?.fault;
    return `the game is said to be ${ending(claimed)} but is ${ending(actual)}${fault ? `\n${formatFault(fault)}` : ''}`;
  }
  for (const name of new Set([...Object.keys(claimed.stats), ...Object.keys(actual.stats)])) {
    const [said, found] = [claimed, actual].map(({ stats }) => (Object.hasOwn(stats, name) ? stats[name] : 'absent'));
    if (said !== found) return `${name} is said to be ${said} but is ${found}`;
  }
  return claimed.picture.join('\n') === actual.picture.join('\n') ? undefined : 'the final board differs';
}

function runToEnd(playback: Playback, { frames }: Replay): void {
  try {
    playback.runTo(frames);
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal('damaged', { what: 'replay' }, `The replay has been altered or damaged: ${error.message}`)
      : error;
  }
}

/** `now` is a clock in milliseconds, for timing the frames apart from start-up. */
export function verifyReplay(
  sandbox: Sandbox,
  replay: Replay,
  now: () => number = () => 0,
  compile = compileSource,
): Outcome & { simulationMs: number } {
  const playback = openPlayback(sandbox, stackOfReplay(sandbox, replay, compile), replay, { record: false });
  try {
    const start = now();
    runToEnd(playback, replay);
    const simulationMs = now() - start;
    const outcome = outcomeOf(playback.session);
    const difference = differenceBetween(replay.claim, outcome);
    if (difference)
      throw new Refusal('other-result', {}, `The replay claims another result than its inputs give: ${difference}.`);
    if (playback.session.frame !== replay.frames) {
      throw new Refusal(
        'other-result',
        { claimedFrames: replay.frames, frames: playback.session.frame },
        `The replay claims another result than its inputs give: it is said to last ${replay.frames} frames but ends at ${playback.session.frame}.`,
      );
    }
    if (!playback.drained)
      throw new Refusal('inputs-after-end', {}, 'The replay has been altered: it holds inputs after its end.');
    return { ...outcome, simulationMs };
  } finally {
    playback.session.close();
  }
}
