import type { JSX } from 'preact';
import type { Skin } from '../../../core/plugin-api.ts';
import { changeSettings, useSettings } from '../../settings/store.ts';
import { ListenButton } from '../../ui/skins/listen.tsx';

/** The buttons of a mod that is a skin. A double click must not pick it and drop it again, so Settings does the dropping. */
export function SkinOffer({ id, skin }: { id: string; skin: Skin }): JSX.Element {
  const isPicked = useSettings().skin === id;
  return (
    <>
      <button type="button" class="primary" aria-disabled={isPicked} onClick={() => changeSettings({ skin: id })}>
        {isPicked ? 'This is your skin' : 'Use this skin'}
      </button>
      {skin.music && <ListenButton skin={skin} />}
    </>
  );
}
