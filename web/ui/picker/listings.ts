import { useEffect, useState } from 'preact/hooks';
import type { SiteListing } from '../../../core/api/mods.ts';
import { messageOf } from '../../../core/errors.ts';
import type { Listing } from '../../../core/stack/listing.ts';
import { get } from '../../game/api.ts';
import type { Loaded } from '../loading.ts';

const LOOK_EVERY_MS = 2000;

/** The server's plugins, followed while the page is in view. The list stays the same object until it changes. */
export function useListings(): Loaded<SiteListing[]> {
  const [loaded, setLoaded] = useState<Loaded<SiteListing[]>>({});
  useEffect(() => {
    let known: string | undefined;
    let wanted = true;
    const look = async (): Promise<void> => {
      if (!wanted) return;
      try {
        const text = document.hidden && known ? known : await (await get('api/plugins')).text();
        if (text !== known) setLoaded({ value: JSON.parse(text) });
        known = text;
      } catch (error) {
        if (!known) setLoaded({ problem: messageOf(error) });
      }
      setTimeout(look, LOOK_EVERY_MS);
    };
    void look();
    return () => {
      wanted = false;
    };
  }, []);
  return loaded;
}

/** For a published mod this is who published it, since its file may claim any author. */
export function authorOf(listing: Listing & Partial<SiteListing>): string | null {
  return listing.publisher?.name ?? listing.author;
}

export function modAddress(id: string, hash?: string): string {
  return `mod?id=${encodeURIComponent(id)}${hash ? `&hash=${hash}` : ''}`;
}
