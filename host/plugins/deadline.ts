import { Script } from 'node:vm';
import { Refusal } from '../../core/errors.ts';

const SECONDS = 5;
const call = new Script('work()');

/** Compiling runs none of a plugin's code, and so has no fuel, but contrived source can keep the compiler busy. */
export function compileInTime<T>(name: string, work: () => T): T {
  try {
    return call.runInNewContext({ work }, { timeout: SECONDS * 1000, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Refusal(
      'too-slow',
      { seconds: SECONDS },
      `${name} takes too long to compile; the limit is ${SECONDS} seconds. Simplify it.`,
    );
  }
}
