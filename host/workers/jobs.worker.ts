import workerpool from 'workerpool';
import { errorToData, isExpected } from '../../core/errors.ts';
import { type Answer, JOBS } from './jobs.ts';

/** An error's class does not survive the way back, so a refusal goes as data. */
function answering(job: (input: never) => unknown): (input: never) => Answer<unknown> {
  return (input) => {
    try {
      return { value: job(input) };
    } catch (error) {
      if (isExpected(error)) return { refusal: errorToData(error) };
      throw error;
    }
  };
}

workerpool.worker(Object.fromEntries(Object.entries(JOBS).map(([name, job]) => [name, answering(job)])));
