import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Skin } from '../../../core/plugin-api.ts';
import { useSettings } from '../../settings/store.ts';
import { dropMusic, setMusic } from '../../sound/music.ts';

/** Plays a skin's music for as long as it is pressed and on the page. */
export function ListenButton({ skin }: { skin: Skin | undefined }): JSX.Element {
  const [isPressed, setPressed] = useState(false);
  const { musicVolume } = useSettings();
  const music = skin?.music;
  useEffect(() => {
    if (!isPressed) return;
    const owner = {};
    setMusic(owner, music, 'on');
    return () => dropMusic(owner);
  }, [music, isPressed]);
  const why = !music ? 'This needs a skin with music.' : musicVolume === 0 ? 'The music volume is 0.' : undefined;
  return (
    <button
      type="button"
      aria-pressed={isPressed}
      disabled={!isPressed && why !== undefined}
      title={why}
      onClick={() => setPressed(!isPressed)}
    >
      Listen
    </button>
  );
}
