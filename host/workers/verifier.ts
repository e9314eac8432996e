import { sentStacks } from './sent-stacks.ts';
import type { Asking, Threads } from './threads.ts';
import type { RunJob, VerifiedRun } from './verify-run.ts';

/** A job changes nothing, so it is safe to run twice: the store counts a run once. */
export interface Verifier {
  /** It takes as long as it takes. Only a `Refusal` is a verdict: after any other error the run can be tried again. */
  verify(job: RunJob, asking: Asking): Promise<VerifiedRun>;
}

export function localVerifier(threads: Threads): Verifier {
  const texts = sentStacks<string>();
  function textOf({ hash, plugins }: RunJob): string {
    const known = texts.get(hash);
    if (known) return known;
    const text = JSON.stringify(plugins);
    texts.set(hash, text, { size: text.length });
    return text;
  }
  return { verify: (job, asking) => threads.run('verifyRun', { ...job, plugins: textOf(job) }, asking) };
}
