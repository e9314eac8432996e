// Learning something of a stack on a thread, once, for whoever asks first.
import { LRUCache } from 'lru-cache';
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

/** Each is in a box, as null is an answer too. */
export class Learnt<T> extends LRUCache<string, { value: T }> {}

export class StackTasks {
  private readonly line = new Line();

  /** `purpose` ends "The server is too busy to …". */
  constructor(
    private readonly parts: TaskParts,
    private readonly purpose: string,
  ) {}

  /** Runs a task for what `kept` does not yet have under `key`. */
  async once<T>(
    kept: Learnt<T>,
    key: string,
    stack: PinnedStack,
    payer: Payer,
    run: (loaded: Stack, how: Asking) => Promise<T>,
  ): Promise<T> {
    const { line } = this;
    const { hidden, library, ledger } = this.parts;
    const known = kept.get(key);
    if (known) return known.value;
    checkRoom(countsOf(line.payers, payer), MOST_WAITING, this.purpose);
    const learn = async (signal: AbortSignal): Promise<T> => {
      const meanwhile = kept.get(key);
      if (meanwhile) return meanwhile.value;
      const loaded = unpin(stack, await library.load(stack.plugins.map(({ hash }) => hash)));
      const learnt = await run(loaded, { payer, signal, onCosts: ledger.for('checks') });
      kept.set(key, { value: learnt });
      return learnt;
    };
    // People who ask at once each run it, so that none waits in another's place in the line.
    return hidden.guard(stack.plugins, (signal) => line.take(payer, key, () => learn(signal)));
  }
}
