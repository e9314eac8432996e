// Runs a replay again from its own sources, and holds it to what it claims.

import { compileSource } from '../compiler/compile.ts';
import { formatFault, Refusal } from '../errors.ts';
import { MEMORY_PAGES, PAGE_BYTES } from '../sandbox/abi.ts';
import { describePlugin } from '../sandbox/describe.ts';
import { FUEL, REPLAY_BUDGET } from '../sandbox/fuel.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import { fillOptions, type Stack, stackOf } from '../stack/resolve.ts';
import { type StatStyles, statStylesOf, stylesField } from '../stack/stats.ts';
import { SNAPSHOT_BYTES } from '../timeline/snapshots.ts';
import { Timeline, type TimelineSettings } from '../timeline/timeline.ts';
import { type Outcome, outcomeOf, type Replay, storedGame } from './replay.ts';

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

/** At its start, under the replay's own seed and handling. */
export function timelineOfReplay(
  sandbox: Sandbox,
  stack: Stack,
  replay: Replay,
  settings: Partial<TimelineSettings> = {},
): Timeline {
  const { seed, handling, saved, inRoom, seating, log } = replay;
  return new Timeline(sandbox, stack, {
    ...storedGame(replay),
    ...settings,
    seed,
    handling,
    saved,
    inRoom,
    seating,
    log,
  });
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

function runToEnd(timeline: Timeline, frames: number): void {
  try {
    timeline.runTo(frames);
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal('damaged', { what: 'replay' }, `The replay has been altered or damaged: ${error.message}`)
      : error;
  }
}

/**
 * What a game that ran out of fuel or memory may claim. It stopped somewhere in its last frame, so whatever changes in
 * that frame may be claimed at any point of the change.
 */
function withinLastFrame(claim: Outcome, before: Outcome, after: Outcome): Outcome {
  const existed = (name: string): boolean => Object.hasOwn(claim.stats, name) || Object.hasOwn(before.stats, name);
  const stats = Object.fromEntries(Object.entries(after.stats).filter(([name]) => existed(name)));
  for (const [name, value] of Object.entries(claim.stats)) {
    const [from = 0, to] = [before.stats[name], after.stats[name]];
    if (value >= Math.min(from, to) && value <= Math.max(from, to)) stats[name] = value;
  }
  const isStill = before.picture.join() === after.picture.join();
  return { ...after, stats, picture: isStill ? after.picture : claim.picture };
}

function runToLimit(timeline: Timeline, replay: Replay): Outcome {
  const { frames, claim } = replay;
  runToEnd(timeline, frames - 1);
  const before = outcomeOf(timeline.session);
  runToEnd(timeline, frames);
  const { work, size, result } = timeline.session;
  const cameNear =
    claim.result?.fault?.kind === 'time' ? work > FUEL.event / 2 : size > (MEMORY_PAGES * PAGE_BYTES) / 2;
  const after = outcomeOf(timeline.session);
  return withinLastFrame(claim, before, result === claim.result && !cameNear ? { ...after, result: null } : after);
}

function runToClaim(timeline: Timeline, replay: Replay): Outcome {
  if (timeline.stops) return runToLimit(timeline, replay);
  runToEnd(timeline, replay.frames);
  return outcomeOf(timeline.session);
}

/** Runs a replay's timeline to its end, and throws a `Refusal` unless that is the end which it claims. */
function confirmClaim(timeline: Timeline, replay: Replay): Outcome {
  const outcome = runToClaim(timeline, replay);
  const difference = differenceBetween(replay.claim, outcome);
  if (difference)
    throw new Refusal('other-result', {}, `The replay claims another result than its inputs give: ${difference}.`);
  if (timeline.frame !== replay.frames) {
    throw new Refusal(
      'other-result',
      { claimedFrames: replay.frames, frames: timeline.frame },
      `The replay claims another result than its inputs give: it is said to last ${replay.frames} frames but ends at ${timeline.frame}.`,
    );
  }
  if (!timeline.drained)
    throw new Refusal('inputs-after-end', {}, 'The replay has been altered: it holds inputs after its end.');
  return outcome;
}

/**
 * A game that ran out of fuel or memory, and still does so at the same point, is run under the limits that it had.
 * Only that shows the very state in which it stopped.
 */
function limitsOf(sandbox: Sandbox, stack: Stack, replay: Replay): Pick<TimelineSettings, 'budget' | 'stop'> {
  const stored = storedGame(replay);
  if (!stored.stop) return stored;
  const asPlayed = { budget: 1, stop: undefined };
  const timeline = timelineOfReplay(sandbox, stack, replay, asPlayed);
  try {
    confirmClaim(timeline, replay);
    return asPlayed;
  } catch (error) {
    if (error instanceof Refusal) return stored;
    throw error;
  } finally {
    timeline.close();
  }
}

/** `now` is a clock in milliseconds, for timing the frames apart from start-up. */
export function verifyReplay(
  sandbox: Sandbox,
  replay: Replay,
  now: () => number = () => 0,
  compile = compileSource,
): Outcome & { simulationMs: number; statStyles?: StatStyles } {
  const stack = stackOfReplay(sandbox, replay, compile);
  const timeline = timelineOfReplay(sandbox, stack, replay, limitsOf(sandbox, stack, replay));
  try {
    const start = now();
    const outcome = { ...confirmClaim(timeline, replay), simulationMs: now() - start };
    return { ...outcome, ...stylesField(statStylesOf(stack), Object.keys(outcome.stats)) };
  } finally {
    timeline.close();
  }
}

/** A replay that has been verified, and so has the snapshots to seek in. It is left at its end. */
export function openVerified(
  sandbox: Sandbox,
  replay: Replay,
  settings: Pick<TimelineSettings, 'listener' | 'followers'>,
  compile = compileSource,
): Timeline {
  const stack = stackOfReplay(sandbox, replay, compile);
  const limits = limitsOf(sandbox, stack, replay);
  const timeline = timelineOfReplay(sandbox, stack, replay, { ...settings, ...limits, memory: SNAPSHOT_BYTES });
  try {
    confirmClaim(timeline, replay);
    return timeline;
  } catch (error) {
    timeline.close();
    throw error;
  }
}
