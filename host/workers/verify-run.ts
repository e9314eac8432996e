// Plays a submitted log under the server's own copy of the stack.

import { compileSource } from '../../core/compiler/compile.ts';
import type { Handling } from '../../core/engine/handling.ts';
import type { Saved } from '../../core/engine/state.ts';
import { formatFault, Refusal } from '../../core/errors.ts';
import { type Outcome, outcomeOf } from '../../core/replay/replay.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import { actionsOf, type LoadedPlugin, type OptionValues } from '../../core/stack/manifest.ts';
import { type Stack, stackOf } from '../../core/stack/resolve.ts';
import type { Steps } from '../../core/steps.ts';
import { Bounds, notRanked } from '../../core/timeline/bounds.ts';
import { frameOf, Log, readLog } from '../../core/timeline/log.ts';
import type { Session } from '../../core/timeline/session.ts';
import { Timeline } from '../../core/timeline/timeline.ts';
import { sandbox } from '../package.ts';
import { sentStacks } from './sent-stacks.ts';

/** Plain JSON, as is the verdict, so that any queue can carry them. */
export interface RunJob {
  hash: string;
  /** The first release's servers send none. */
  rulesVersion?: number;
  /** The first release's servers send only the source. */
  plugins: ((LoadedPlugin | Pick<LoadedPlugin, 'hash' | 'source'>) & { options: OptionValues })[];
  seed: number;
  handling: Handling;
  saved?: Saved;
  /** It need not have ended. */
  left?: boolean;
  frames: number;
  /** In base64. */
  log: string;
}

/** Its plugins may come as their JSON. */
type SentJob = Omit<RunJob, 'plugins'> & { plugins: RunJob['plugins'] | string };

export interface VerifiedRun {
  claim: Outcome;
  paused: boolean;
  /** What its plugins had saved by its end. */
  saves?: Saved;
}

const ENTRIES_A_STEP = 5000;

const stacks = sentStacks<Stack>();

function refuseFault({ result }: Session): void {
  if (result?.fault)
    throw new Refusal(
      'not-ranked',
      { because: 'fault' },
      `A game that a plugin broke is not ranked.\n${formatFault(result.fault)}`,
    );
}

function* play(timeline: Timeline, frames: number, left = false): Steps<Outcome> {
  yield* timeline.stepTo(frames);
  const { session } = timeline;
  refuseFault(session);
  if (!timeline.drained) throw new Refusal('inputs-after-end', {}, 'The run holds inputs after the end of its game.');
  if (!session.result && !left)
    throw new Refusal('unfinished', {}, "These inputs do not finish a game under the ticket's seed and rules.");
  if (session.frame !== frames)
    throw new Refusal(
      'other-result',
      { claimedFrames: frames, frames: session.frame },
      `The run is said to last ${frames} frames, but its game ends after ${session.frame}.`,
    );
  return outcomeOf(session);
}

/** Returns true if the player paused. */
function* checkInputs(log: Uint8Array, { entries }: Stack): Steps<boolean> {
  const actions = actionsOf(entries.map(({ plugin }) => plugin.manifest));
  const game = { actions, keys: new Set<string>() };
  const [bounds, plain] = [new Bounds(), new Log()];
  let [paused, count] = [false, 0];
  for (const entry of readLog(log)) {
    const breach = bounds.take(entry, game);
    if (breach) throw notRanked(breach, frameOf(entry.time));
    if (entry.kind === 'key') game.keys[entry.down ? 'add' : 'delete'](entry.action);
    paused ||= entry.kind === 'pause';
    plain.add(entry);
    if (++count % ENTRIES_A_STEP === 0) yield;
  }
  if (log.length > plain.at) throw notRanked('padding');
  return paused;
}

function stackOfJob({ hash, rulesVersion = 1, plugins }: RunJob): Stack {
  const entries = plugins.map(({ options, ...plugin }) => ({
    plugin: 'modules' in plugin ? plugin : describePlugin(sandbox(), compileSource(plugin.source)),
    options,
  }));
  const stack = stackOf('', entries, rulesVersion);
  if (stack.hash !== hash)
    throw new Refusal('rules-changed', {}, "The engine's rules have changed since this game began.");
  return stack;
}

function stackOfSent({ plugins, ...job }: SentJob): Stack {
  if (typeof plugins !== 'string') return stackOfJob({ ...job, plugins });
  const known = stacks.get(job.hash);
  if (known) return known;
  const stack = stackOfJob({ ...job, plugins: JSON.parse(plugins) });
  stacks.set(job.hash, stack, { size: plugins.length });
  return stack;
}

export function* verifyRun(job: SentJob): Steps<VerifiedRun> {
  const { seed, handling, saved, frames } = job;
  const [stack, log] = [stackOfSent(job), Buffer.from(job.log, 'base64')];
  const paused = yield* checkInputs(log, stack);
  const timeline = new Timeline(sandbox(), stack, { seed, handling, saved, log });
  try {
    yield;
    const claim = yield* play(timeline, frames, job.left);
    return { claim, paused, saves: timeline.session.state.saved };
  } finally {
    timeline.close();
  }
}

export interface Rerun {
  claim: Outcome;
  frames: number;
  /** The inputs that were used, in base64, if the game ended sooner than it first did. */
  log?: string;
}

/** Plays a run that was verified under other rules. Under these it may end sooner. */
export function* rerun(job: RunJob): Steps<Rerun> {
  const { seed, handling, saved, frames } = job;
  const timeline = new Timeline(sandbox(), stackOfJob(job), {
    seed,
    handling,
    saved,
    log: Buffer.from(job.log, 'base64'),
  });
  try {
    yield;
    return { claim: yield* play(timeline, frames), frames };
  } catch (error) {
    const { session, played } = timeline;
    if (!(error instanceof Refusal) || !session.result || session.result.fault) throw error;
    return { claim: outcomeOf(session), frames: session.frame, log: Buffer.from(played).toString('base64') };
  } finally {
    timeline.close();
  }
}
