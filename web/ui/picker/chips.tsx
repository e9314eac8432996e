// The stack as a row of chips.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Card } from '../../../core/api/catalogue.ts';

type Named = Pick<Card, 'id' | 'name'>;

interface Props {
  stacked: readonly Named[];
  /** Rules that one click adds. */
  suggested: readonly Named[];
  onToggle(id: string): void;
  onMore(): void;
}

export function Chips({ stacked, suggested, onToggle, onMore }: Props): JSX.Element {
  const more = useRef<HTMLButtonElement>(null);
  const chip = ({ id, name }: Named): JSX.Element => {
    const isStacked = stacked.some((each) => each.id === id);
    const toggle = (): void => {
      // The chip moves or goes, and would take the focus with it.
      more.current?.focus({ preventScroll: true });
      onToggle(id);
    };
    return (
      <button
        type="button"
        key={id}
        class={isStacked ? 'chip stacked' : 'chip'}
        aria-label={`${isStacked ? 'Remove' : 'Add'} ${name}`}
        onClick={toggle}
      >
        {!isStacked && '+ '}
        <bdi>{name}</bdi>
        {isStacked && <i>×</i>}
      </button>
    );
  };
  return (
    <div class="chips">
      {[...stacked, ...suggested].map(chip)}
      <button type="button" class="chip" ref={more} onClick={onMore}>
        All rules…
      </button>
    </div>
  );
}
