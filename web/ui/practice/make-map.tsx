import type { JSX } from 'preact';
import { Act } from '../parts.tsx';
import type { PracticeClient } from './client.ts';

export const POSITION_START = '#position=';

/** Takes the position to the studio's map editor. */
export function MakeMap({ client }: { client: PracticeClient }): JSX.Element {
  const go = async (): Promise<void> => {
    const position = JSON.stringify({ game: client.stack?.variant, ...(await client.setting()) });
    location.assign(`studio?map${POSITION_START}${encodeURIComponent(position)}`);
  };
  return <Act onAct={go}>Make a map</Act>;
}
