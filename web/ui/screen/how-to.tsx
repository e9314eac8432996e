import type { JSX } from 'preact';
import type { Stack } from '../../../core/stack/resolve.ts';
import { partsOf } from '../../game/variants.ts';

interface Props {
  stack: Stack;
  /** To give the keys back to the game. */
  onToggle(): void;
}

/**
 * What a stack's plugins tell the player to do. One that the variant names, and that tells nothing, is described:
 * the game in its turn, and any other at the end.
 * The plugin that is named last speaks first, as it sets this game apart from the one that it stands on.
 */
function linesOf(stack: Stack): JSX.Element[] {
  const named = partsOf(stack.variant).map(({ name }) => name);
  const manifests = stack.entries.map(({ plugin }) => plugin.manifest);
  manifests.sort((a, b) => named.indexOf(b.id) - named.indexOf(a.id));
  const told = manifests.map(({ id, howTo, description }) => howTo || (id === named[0] && description));
  const described = manifests.map(({ id, howTo, description }) => !howTo && named.includes(id) && description);
  return [...new Set([...told, ...described].flatMap((line) => line || []))].map((line) => (
    <span key={line} dir="auto">
      {line}{' '}
    </span>
  ));
}

export function Goal({ stack }: { stack: Stack }): JSX.Element {
  return <p class="goal">{linesOf(stack)}</p>;
}

/** The goal during play. Where room is short it is cut, and opens for the rest. */
export function HowTo({ stack, onToggle }: Props): JSX.Element | null {
  const lines = linesOf(stack);
  if (lines.length === 0) return null;
  return (
    <details class="how-to" onToggle={onToggle}>
      <summary>{lines}</summary>
    </details>
  );
}
