// What the threads that play games can do. The server imports only the types.
import { auditInSteps } from '../../core/audit/audit.ts';
import { playTrial } from '../../core/audit/trials.ts';
import { Refusal } from '../../core/errors.ts';
import { type Preview, previewBoard } from '../../core/match/preview.ts';
import { FUEL } from '../../core/sandbox/fuel.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import type { Steps } from '../../core/steps.ts';
import type { Heaviness } from '../../core/timeline/heaviness.ts';
import type { Seating } from '../../core/timeline/session.ts';
import { sandbox } from '../package.ts';
import { DEFAULT_BASE } from '../plugins/defaults.ts';
import { measureBot } from './measure-bot.ts';
import type { Task } from './scheduler.ts';
import { takePicture } from './take-picture.ts';
import { tryChallenge } from './try-challenge.ts';
import { rerun, verifyRun } from './verify-run.ts';

/** Ten seconds of the bot's play. It stops after the first, once it has burnt this much. */
const TRIAL = { player: 'bot', seed: 1, frames: 600, fuel: 200_000_000 } as const;

export interface Measured extends Heaviness {
  /** What one board takes on this server: seconds to open, and cores to play. */
  seconds: number;
  cores: number;
  /** A plugin failed, so the figures say little. */
  failed: boolean;
}

function* measure(stack: Stack, task: Task): Steps<Measured> {
  let frames = 0;
  const isLate = (): boolean => frames++ >= 60 && task.fuel > TRIAL.fuel;
  const { session, heaviness } = yield* playTrial(sandbox(), stack, TRIAL, isLate);
  const seconds = (fuel: number): number => (fuel * task.msAFuel) / 1000;
  const [opening, frame] = [heaviness.opening * FUEL.start, heaviness.play * FUEL.frame];
  return {
    ...heaviness,
    seconds: seconds(opening),
    cores: seconds(60 * frame),
    failed: session.result?.fault !== undefined,
  };
}

function* preview({ stack, seating }: { stack: Stack; seating: Seating }): Steps<Preview> {
  yield;
  return previewBoard(sandbox(), stack, seating);
}

/** Only its own time counts, so that a busy server refuses nothing more than an idle one. */
function* audit(upload: { plugin: LoadedPlugin; others: LoadedPlugin[]; seconds: number }, task: Task): Steps<void> {
  const { plugin, others, seconds } = upload;
  const catalogue = new Map(others.map((each) => [each.manifest.id, each]));
  function* judge(): Steps<void> {
    const { error, code, values } = yield* auditInSteps(sandbox(), catalogue, plugin, {
      base: DEFAULT_BASE,
      now: () => task.ms,
      triesOptions: false,
    });
    if (error !== null && code !== null) throw new Refusal(code, values, error);
  }
  for (const _ of judge()) {
    if (task.ms > 1000 * seconds)
      throw new Refusal('too-slow', { seconds }, `It took too long to check this plugin: the limit is ${seconds} s.`);
    yield;
  }
}

export const TASKS = { verifyRun, rerun, measure, measureBot, preview, takePicture, tryChallenge, audit };

export type Tasks = typeof TASKS;
