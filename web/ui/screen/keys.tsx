import type { JSX } from 'preact';
import { type Control, isPadCode } from '../../input/keymap.ts';
import { labelOfCode } from '../../input/labels.ts';

/** The page's own keys come after all of the game's. */
export function Keys({ controls }: { controls: readonly Control[] }): JSX.Element {
  const isPages = ({ action }: Control): number => Number(action.startsWith('#'));
  const ordered = controls.toSorted((a, b) => isPages(a) - isPages(b));
  return (
    <ul class="keys" aria-label="Keys">
      {ordered.map(({ action, label, codes }) => (
        <li key={action}>
          {codes.flatMap((code) => (isPadCode(code) ? [] : <kbd key={code}>{labelOfCode(code)}</kbd>))} {label}
        </li>
      ))}
    </ul>
  );
}
