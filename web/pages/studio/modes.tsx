// Which of the studio's editors is open. The address says so, for a reload.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { readQuery } from '../../ui/address.ts';
import type { GameMap } from './maps/map.ts';

const LABELS = { code: 'Code', designer: 'Piece designer', map: 'Map editor' };
type Mode = keyof typeof LABELS;
const MODES = Object.keys(LABELS) as Mode[];

/** `map` is one for the map editor to open. */
export function useMode(): [{ mode: Mode; map?: GameMap }, (mode: Mode, map?: GameMap) => void] {
  const [state, setState] = useState<{ mode: Mode; map?: GameMap }>(() => ({
    mode: MODES.find((mode) => mode in readQuery(location.search)) ?? 'code',
  }));
  const setMode = (mode: Mode, map?: GameMap): void => {
    history.replaceState(null, '', mode === 'code' ? 'studio' : `studio?${mode}`);
    setState({ mode, map });
  };
  return [state, setMode];
}

export function Modes({ mode, onMode }: { mode: Mode; onMode(mode: Mode): void }): JSX.Element {
  return (
    <>
      <h1>Studio</h1>
      <span class="modes">
        {MODES.map((each) => (
          <button type="button" key={each} aria-pressed={each === mode} onClick={() => each === mode || onMode(each)}>
            {LABELS[each]}
          </button>
        ))}
      </span>
    </>
  );
}
