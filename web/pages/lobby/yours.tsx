import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { partsOf } from '../../game/variants.ts';
import { addressOf } from '../../ui/address.ts';
import { recentVariants } from '../../ui/picker/remembered.ts';
import { Star, useStarred } from '../../ui/picker/star.tsx';
import { optionsText } from '../../ui/scores/score-format.ts';
import { useTitles } from '../../ui/titles.ts';

/** The player's starred variants, and then those that they played last. */
export function Yours(): JSX.Element | null {
  const starred = useStarred();
  // One that loses its star stays in its place until the lobby is left, so that a slip can be undone.
  const [listed] = useState(() => new Set([...starred, ...recentVariants().all()]));
  for (const variant of starred) listed.add(variant);
  const variants = [...listed].filter((variant) => partsOf(variant).length > 0);
  const titleOf = useTitles(variants);
  if (variants.length === 0) return null;
  return (
    <nav class="yours" aria-label="Starred and recent">
      <span class="caption">Play again</span>
      {variants.map((variant) => (
        <span class="again" key={variant}>
          <a href={addressOf({ v: variant })}>
            <bdi>{titleOf(variant)}</bdi> <small>{optionsText({ variant })}</small>
          </a>
          <Star variant={variant} title={titleOf(variant)} />
        </span>
      ))}
    </nav>
  );
}
