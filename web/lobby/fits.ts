// Whether a variant can be played is found by opening it.
import { useEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';
import type { Listing } from '../../core/stack/listing.ts';
import type { Remote } from '../game/calls.ts';
import type { Outline, Runner } from '../game/runner.ts';
import { loadStack } from '../game/server.ts';

export type Fit = { outline: Outline; problem?: undefined } | { problem: string; outline?: undefined };

const AT_ONCE = 4;

/** Tries `variants` in order, and fills the map as the answers come. */
export function useFits(
  runner: Remote<Runner> | undefined,
  listings: readonly Listing[],
  variants: readonly string[],
): ReadonlyMap<string, Fit> {
  const fits = useMemo(() => new Map<string, Fit>(), [listings]);
  const [, redraw] = useState(0);
  useEffect(() => {
    const waiting = [...new Set(variants)].filter((variant) => !fits.has(variant));
    let wanted = true;
    const work = async (): Promise<void> => {
      for (let variant = waiting.shift(); runner && wanted && variant !== undefined; variant = waiting.shift()) {
        try {
          const stack = await loadStack(variant, listings);
          if (wanted) fits.set(variant, { outline: await runner.call('outline', stack) });
        } catch (error) {
          fits.set(variant, { problem: messageOf(error) });
        }
        requestAnimationFrame(redraw);
      }
    };
    for (let i = 0; i < AT_ONCE; i++) void work();
    return () => {
      wanted = false;
    };
  }, [runner, fits, variants.join('\n')]);
  return fits;
}
