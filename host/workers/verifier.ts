import { durationMs } from '../store/runs.ts';
import { Pool } from './pool.ts';
import type { RunJob, VerifiedRun } from './verify-run.ts';

/** Runs with a stranger's code wait apart, so that a slow mod cannot hold up the host's own games. */
export type Lane = 'host' | 'mods';

/** The verification queue. A job changes nothing, so it is safe to run twice: the store counts a run once. */
export interface Verifier {
  /** Throws a `Refusal` for a run that does not stand, and `Busy` when the queue is full. */
  verify(job: RunJob, lane: Lane): Promise<VerifiedRun>;
  /** Runs that are being checked or waiting. */
  load(): Promise<number>;
  close(): Promise<void>;
}

/** An ordinary game is checked thousands of times faster than it was played. */
export function watchdogMs({ frames }: RunJob): number {
  return Math.min(15_000 + durationMs(frames) / 10, 120_000);
}

export function threadsByLane(threads: number): Record<Lane, number> {
  return { host: threads, mods: Math.ceil(threads / 2) };
}

export function localVerifier(threads: number, queue: number): Verifier {
  const purpose = 'check this run';
  const pools = {
    host: new Pool({ purpose, threads, queue }),
    mods: new Pool({ purpose, threads: threadsByLane(threads).mods, queue }),
  };
  return {
    verify: (job, lane) => pools[lane].run('verifyRun', job, watchdogMs(job)),
    load: async () => pools.host.load + pools.mods.load,
    async close() {
      await Promise.all([pools.host.close(), pools.mods.close()]);
    },
  };
}
