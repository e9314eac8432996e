import type { JSX } from 'preact';
import type { Stack } from '../../../core/stack/resolve.ts';
import { partsOf } from '../../game/variants.ts';

interface Props {
  stack: Stack;
  /** To give the keys back to the game. */
  onToggle(): void;
}

/**
 * What a stack's plugins tell the player to do. It takes one line, and opens for the rest.
 * The plugin that is named last speaks first, as it sets this game apart from the one that it stands on.
 */
export function HowTo({ stack, onToggle }: Props): JSX.Element | null {
  const named = partsOf(stack.variant).map(({ name }) => name);
  const manifests = stack.entries.map(({ plugin }) => plugin.manifest);
  manifests.sort((a, b) => named.indexOf(b.id) - named.indexOf(a.id));
  const lines = [...new Set(manifests.flatMap(({ howTo }) => howTo || []))];
  if (lines.length === 0) return null;
  return (
    <details class="how-to" onToggle={onToggle}>
      <summary>
        {lines.map((line) => (
          <span key={line} dir="auto">
            {line}{' '}
          </span>
        ))}
      </summary>
    </details>
  );
}
