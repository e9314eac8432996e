import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { Problem } from '../problem.tsx';

/** A `ref` for an answer that may appear below the edge of a panel that scrolls. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** Gives a way to wait for some work, and the reason that the last such work failed, to show beside its button. */
export function useAttempt(): [attempt: (work: Promise<unknown>) => void, problem: JSX.Element | null] {
  const [problem, setProblem] = useState('');
  const attempt = (work: Promise<unknown>): void => {
    work.then(
      () => setProblem(''),
      (error) => setProblem(messageOf(error)),
    );
  };
  return [
    attempt,
    problem ? (
      <div key={problem} ref={reveal}>
        <Problem message={problem} />
      </div>
    ) : null,
  ];
}
