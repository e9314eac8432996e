// Learning something of a stack on a thread, once, for whoever asks first.
import type { PinnedStack } from '../../../core/match/protocol.ts';
import { unpin } from '../../../core/match/stacks.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { checkRoom, countsOf, Line } from '../../workers/line.ts';
import type { Payer } from '../../workers/shares.ts';
import type { Asking, Threads } from '../../workers/threads.ts';
import type { Library } from '../library.ts';
import type { HiddenMods } from './hidden.ts';
import type { Ledger } from './ledger.ts';

const MOST_WAITING = 200;

export interface TaskParts {
  threads: Threads;
  library: Library;
  hidden: HiddenMods;
  ledger: Ledger;
}

export class StackTasks {
  private readonly line = new Line();

  /** `purpose` ends "The server is too busy to …". */
  constructor(
    private readonly parts: TaskParts,
    private readonly purpose: string,
    private readonly mostKept: number,
  ) {}

  /** Runs a task for what `kept` does not yet have under `key`. The oldest there goes first. */
  async once<T>(
    kept: Map<string, T>,
    key: string,
    stack: PinnedStack,
    payer: Payer,
    run: (loaded: Stack, how: Asking) => Promise<T>,
  ): Promise<T> {
    const { line } = this;
    const { hidden, library, ledger } = this.parts;
    if (kept.has(key)) return kept.get(key) as T;
    checkRoom(countsOf(line.payers, payer), MOST_WAITING, this.purpose);
    const learn = async (signal: AbortSignal): Promise<T> => {
      if (kept.has(key)) return kept.get(key) as T;
      const loaded = unpin(stack, await library.load(stack.plugins.map(({ hash }) => hash)));
      const learnt = await run(loaded, { payer, signal, onCosts: ledger.for('checks') });
      kept.set(key, learnt);
      if (kept.size > this.mostKept) kept.delete(kept.keys().next().value as string);
      return learnt;
    };
    // People who ask at once each run it, so that none waits in another's place in the line.
    return hidden.guard(stack.plugins, (signal) => line.take(payer, key, () => learn(signal)));
  }
}
