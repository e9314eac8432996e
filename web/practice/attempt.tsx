import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';
import { Problem } from '../app/problem.tsx';

/** Gives a way to wait for some work, and the reason that the last such work failed, to show beside its button. */
export function useAttempt(): [attempt: (work: Promise<unknown>) => void, problem: JSX.Element | null] {
  const [problem, setProblem] = useState('');
  const attempt = (work: Promise<unknown>): void => {
    work.then(
      () => setProblem(''),
      (error) => setProblem(messageOf(error)),
    );
  };
  return [attempt, problem ? <Problem message={problem} /> : null];
}
