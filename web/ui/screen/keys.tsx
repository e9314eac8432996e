import type { JSX } from 'preact';
import { type Control, isPadCode } from '../../input/keymap.ts';
import { labelOfCode } from '../../input/labels.ts';

export function Keys({ controls }: { controls: readonly Control[] }): JSX.Element {
  return (
    <ul class="keys" aria-label="Keys">
      {controls.map(({ action, label, codes }) => (
        <li key={action}>
          {codes.flatMap((code) => (isPadCode(code) ? [] : <kbd key={code}>{labelOfCode(code)}</kbd>))} {label}
        </li>
      ))}
    </ul>
  );
}
