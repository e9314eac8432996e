// Plays a submitted log under the server's own copy of the stack.

import { compileSource } from '../../core/compiler/compile.ts';
import type { Handling } from '../../core/engine/handling.ts';
import { formatFault, Refusal } from '../../core/errors.ts';
import { type Outcome, outcomeOf, type Replay } from '../../core/replay/replay.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { stackOf } from '../../core/stack/resolve.ts';
import type { PluginSource } from '../../core/stack/source.ts';
import { readLog } from '../../core/timeline/log.ts';
import type { Session } from '../../core/timeline/session.ts';
import { Timeline } from '../../core/timeline/timeline.ts';
import { sandbox } from '../package.ts';

/** Plain JSON, as is the verdict, so that any queue can carry them. */
export interface RunJob {
  hash: string;
  /** The first release's servers send none. */
  rulesVersion?: number;
  plugins: (Replay['plugins'][number] & { hash: string })[];
  seed: number;
  handling: Handling;
  frames: number;
  /** In base64. */
  log: string;
}

export interface VerifiedRun {
  claim: Outcome;
  paused: boolean;
}

const KEPT_PLUGINS = 100;
const loaded = new Map<string, LoadedPlugin>();

/** From its source, so that a version stored by an older Minosmith is read as its replay would be. */
function load(hash: string, source: PluginSource): LoadedPlugin {
  const plugin = loaded.get(hash) ?? describePlugin(sandbox(), compileSource(source));
  loaded.delete(hash);
  loaded.set(hash, plugin);
  if (loaded.size > KEPT_PLUGINS) loaded.delete([...loaded.keys()][0]);
  return plugin;
}

function refuseFault({ result }: Session): void {
  if (result?.fault)
    throw new Refusal(
      'not-ranked',
      { because: 'fault' },
      `A game that a plugin broke is not ranked.\n${formatFault(result.fault)}`,
    );
}

function play(timeline: Timeline, frames: number): Outcome {
  timeline.runTo(frames);
  const { session } = timeline;
  refuseFault(session);
  if (!timeline.drained) throw new Refusal('inputs-after-end', {}, 'The run holds inputs after the end of its game.');
  if (!session.result)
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
function checkInputs(log: Uint8Array): boolean {
  let paused = false;
  for (const { kind } of readLog(log)) {
    if (kind === 'arrange')
      throw new Refusal('not-ranked', { because: kind }, 'A game whose board was set by hand is not ranked.');
    if (kind === 'message')
      throw new Refusal('not-ranked', { because: kind }, 'A game with messages from other players is not ranked.');
    paused ||= kind === 'pause';
  }
  return paused;
}

function withTimeline<T>(job: RunJob, log: Uint8Array, work: (timeline: Timeline) => T): T {
  const { hash, rulesVersion = 1, plugins, seed, handling } = job;
  const entries = plugins.map((each) => ({ plugin: load(each.hash, each.source), options: each.options }));
  const stack = stackOf('', entries, rulesVersion);
  if (stack.hash !== hash)
    throw new Refusal('rules-changed', {}, "The engine's rules have changed since this game began.");
  const timeline = new Timeline(sandbox(), stack, { seed, handling, log });
  try {
    return work(timeline);
  } finally {
    timeline.close();
  }
}

export function verifyRun(job: RunJob): VerifiedRun {
  const log = Buffer.from(job.log, 'base64');
  const paused = checkInputs(log);
  return { claim: withTimeline(job, log, (timeline) => play(timeline, job.frames)), paused };
}

export interface Rerun {
  claim: Outcome;
  frames: number;
  /** The inputs that were used, in base64, if the game ended sooner than it first did. */
  log?: string;
}

/** Plays a run that was verified under other rules. Under these it may end sooner. */
export function rerun(job: RunJob): Rerun {
  return withTimeline(job, Buffer.from(job.log, 'base64'), (timeline) => {
    try {
      return { claim: play(timeline, job.frames), frames: job.frames };
    } catch (error) {
      const { session, played } = timeline;
      if (!(error instanceof Refusal) || !session.result || session.result.fault) throw error;
      return { claim: outcomeOf(session), frames: session.frame, log: Buffer.from(played).toString('base64') };
    }
  });
}
