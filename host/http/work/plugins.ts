import { isExpected } from '../../../core/errors.ts';
import type { StoredBoard } from '../../store/boards.ts';
import type { RunJob } from '../../workers/verify-run.ts';
import type { Library } from '../library.ts';

/** The very code that browsers are given, so that no thread has to compile it. */
export async function loadWithOptions(library: Library, pinned: StoredBoard['plugins']): Promise<RunJob['plugins']> {
  const loaded = await library.load(pinned.map(({ hash }) => hash)).catch((error) => {
    // That is no verdict on a run.
    throw isExpected(error) ? new Error(error.message) : error;
  });
  return loaded.map((plugin, index) => ({ ...plugin, options: pinned[index].options }));
}
