import { durationMs } from '../../store/runs.ts';
import { Pool } from '../../workers/pool.ts';
import type { RunJob, Verdict } from '../../workers/verify-run.ts';

/** The verification queue. A job changes nothing, so it is safe to run twice: the store counts a run once. */
export interface Verifier {
  /** Throws a `Refusal` for a run that does not stand, and `Busy` when the queue is full. */
  verify(job: RunJob): Promise<Verdict>;
  /** Runs that are being checked or waiting. */
  load(): Promise<number>;
  close(): Promise<void>;
}

/** An ordinary game is checked thousands of times faster than it was played. */
export function watchdogMs({ frames }: RunJob): number {
  return Math.min(15_000 + durationMs(frames) / 10, 120_000);
}

export function localVerifier(threads: number, queue: number): Verifier {
  const pool = new Pool({ purpose: 'check this run', threads, queue });
  return {
    verify: (job) => pool.run('verifyRun', job, watchdogMs(job)),
    load: async () => pool.load,
    close: () => pool.close(),
  };
}
