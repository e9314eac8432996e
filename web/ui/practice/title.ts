import { useMemo } from 'preact/hooks';
import type { Stack } from '../../../core/stack/resolve.ts';
import { titleOf } from '../format.ts';
import { useTitle } from '../hooks.ts';

function nameOf({ variant, entries }: Stack): string {
  try {
    return titleOf(
      variant,
      entries.map(({ plugin }) => plugin.manifest),
    );
  } catch {
    // In a replay the variant is only a label, which need not parse.
    return variant.slice(0, 100);
  }
}

/** A heading from the stack's own plugins, which this server may not have. It names the tab too. */
export function useStackTitle(prefix: string, stack: Stack): string {
  const title = useMemo(() => `${prefix}: ${nameOf(stack)}`, [prefix, stack]);
  useTitle(title);
  return title;
}
