import type { JSX } from 'preact';
import { Observable, useObservable } from '../hooks.ts';
import { starredVariants } from './remembered.ts';

const stored = starredVariants();
const starred = new Observable({ variants: stored.all() });
const reread = (): void => starred.change({ variants: stored.all() });
addEventListener('storage', reread);

export function useStarred(): string[] {
  return useObservable(starred).variants;
}

export function Star({ variant, title }: { variant: string; title: string }): JSX.Element {
  const isStarred = useStarred().includes(variant);
  const toggle = (): void => {
    if (isStarred) stored.remove(variant);
    else stored.add(variant);
    reread();
  };
  return (
    <button type="button" class="star" aria-label={`Star ${title}`} aria-pressed={isStarred} onClick={toggle}>
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d="m10 2 2.4 5.2 5.6.7-4.1 3.9 1 5.6-4.9-2.8-4.9 2.8 1-5.6L2 7.9l5.6-.7z" />
      </svg>
    </button>
  );
}
