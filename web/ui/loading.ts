import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';
import { lookForUpgrade } from '../game/upgrade.ts';

/** Neither field is set while it loads. */
export interface Loaded<T> {
  value?: T;
  problem?: string;
}

/** Loads again when `inputs` change, and shows the last result until the next is there. */
export function useLoaded<T>(load: (signal: AbortSignal) => Promise<T>, inputs: readonly unknown[]): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    load(signal).then(
      (value) => signal.aborted || setLoaded({ value }),
      (error) => {
        // That is how an `import()` fails.
        if (error instanceof TypeError) void lookForUpgrade();
        if (!signal.aborted) setLoaded({ problem: messageOf(error) });
      },
    );
    return () => controller.abort();
  }, inputs);
  return loaded;
}
