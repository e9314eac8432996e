import type { JSX } from 'preact';
import type { Queues } from '../../../core/api/quick-play.ts';
import { ask } from '../../game/api.ts';
import { addressOf, go } from '../../ui/address.ts';
import { useLoaded } from '../../ui/loading.ts';
import { useTitles } from '../../ui/titles.ts';

/** Leads to the same `screen` for another queue. Nothing, where there is no other. */
export function QueueChoice({ screen, queue }: { screen: string; queue: string }): JSX.Element | null {
  const { value } = useLoaded(() => ask<Queues>('GET', 'api/quick'), []);
  const names = value?.queues.map((each) => each.queue) ?? [];
  const title = useTitles(names);
  // Two queues may differ only in their options.
  const isAmbiguous = (name: string): boolean => names.some((other) => other !== name && title(other) === title(name));
  if (names.length < 2) return null;
  const choose = (select: HTMLSelectElement): void => {
    // With the focus, it would take the arrow keys from the game under it.
    select.blur();
    go(addressOf({ screen, queue: select.value }), 'replace');
  };
  return (
    <select aria-label="Game" value={queue} onInput={(event) => choose(event.currentTarget)}>
      {names.map((name) => (
        <option key={name} value={name}>
          {isAmbiguous(name) ? name : title(name)}
        </option>
      ))}
    </select>
  );
}
