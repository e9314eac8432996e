import type { JSX } from 'preact';
import { messageOf } from '../../../../core/errors.ts';
import type { PluginSource } from '../../../../core/stack/source.ts';
import type { Tell } from '../storage.ts';
import type { GameMap } from './map.ts';
import { readSource } from './read-source.ts';

interface Props {
  source: PluginSource;
  tell: Tell;
  onRead(map: GameMap): void;
}

/** A button, for a draft that looks like a map. */
export function EditAsMap({ source, tell, onRead }: Props): JSX.Element | null {
  const read = (): void => {
    try {
      onRead(readSource(source));
    } catch (error) {
      tell(messageOf(error));
    }
  };
  return /\bmap: \(\) =>/.test(source.files[source.entry]) ? (
    <button type="button" onClick={read}>
      Edit as a map
    </button>
  ) : null;
}
