import type { Asking, Threads } from './threads.ts';
import type { RunJob, VerifiedRun } from './verify-run.ts';

/** A job changes nothing, so it is safe to run twice: the store counts a run once. */
export interface Verifier {
  /** It takes as long as it takes. Only a `Refusal` is a verdict: after any other error the run can be tried again. */
  verify(job: RunJob, asking: Asking): Promise<VerifiedRun>;
}

export function localVerifier(threads: Threads): Verifier {
  return { verify: (job, asking) => threads.run('verifyRun', job, asking) };
}
