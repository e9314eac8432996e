// Long work that can be taken up and put down.

/** Each `yield` is a place to pause, and may say how much is done, from 0 to 1. */
export type Steps<Result> = Generator<number | undefined, Result, undefined>;

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
