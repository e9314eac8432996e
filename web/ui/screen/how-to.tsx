import type { JSX } from 'preact';
import type { Manifest } from '../../../core/stack/manifest.ts';

interface Props {
  manifests: readonly Pick<Manifest, 'howTo'>[];
  /** To give the keys back to the game. */
  onToggle(): void;
}

/** What a stack's plugins tell the player to do. It takes one line, and opens for the rest. */
export function HowTo({ manifests, onToggle }: Props): JSX.Element | null {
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
