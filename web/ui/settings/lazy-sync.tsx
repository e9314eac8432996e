import type { JSX } from 'preact';
import { useAccount } from '../account/account.ts';
import { useLoaded } from '../loading.ts';

/** Only a name can be taken to another device, so nobody else fetches the code. */
export function LazySettingsSync(): JSX.Element | null {
  const { player } = useAccount();
  const id = player?.name && !player.banned ? player.id : undefined;
  const { value } = useLoaded(async () => (!import.meta.exported && id ? import('./sync.tsx') : undefined), [id]);
  return id && value ? <value.SettingsSync key={id} /> : null;
}
