import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { connectedPads } from '../../input/gamepad.ts';
import { type Control, isPadCode } from '../../input/keymap.ts';
import { labelOfCode } from '../../input/labels.ts';

function hasPad(): boolean {
  return connectedPads().some(Boolean);
}

/** The page's own keys come after all of the game's. While a gamepad is connected, each has one of its buttons too. */
export function Keys({ controls }: { controls: readonly Control[] }): JSX.Element {
  const [withPad, setWithPad] = useState(hasPad);
  useEffect(() => {
    const controller = new AbortController();
    for (const type of ['gamepadconnected', 'gamepaddisconnected'])
      addEventListener(type, () => setWithPad(hasPad()), { signal: controller.signal });
    return () => controller.abort();
  }, []);
  const isPages = ({ action }: Control): number => Number(action.startsWith('#'));
  const listed = (codes: string[]): string[] =>
    codes.filter((code) => !isPadCode(code) || (withPad && code === codes.find(isPadCode)));
  return (
    <ul class="keys" aria-label="Keys">
      {controls
        .toSorted((a, b) => isPages(a) - isPages(b))
        .map(({ action, label, codes }) => (
          <li key={action}>
            <span>
              {listed(codes).map((code) => (
                <kbd key={code}>{labelOfCode(code)}</kbd>
              ))}
            </span>{' '}
            {label}
          </li>
        ))}
    </ul>
  );
}
