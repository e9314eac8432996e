// The drafts, and which of them is open.
import { useEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';
import type { Listing } from '../../core/stack/listing.ts';
import { DRAFT_PREFIX, type Draft, Drafts, type Shared } from './drafts.ts';
import { fromAddress } from './starts.ts';
import type { Shelf, Tell } from './storage.ts';

export interface Desk {
  all: readonly Draft[];
  /** Nothing until the address has been read. */
  current: Draft | undefined;
  open(shared: Shared): void;
  /** Also makes it the current one. */
  save(draft: Draft): void;
  rename(key: string, id: string): void;
  remove(draft: Draft): void;
}

interface Surroundings {
  shelf: Shelf;
  listings: readonly Listing[];
  /** For someone who has no draft. */
  first: Shared;
  tell: Tell;
  /** Hears that a link or another address brought a draft. */
  onArrive(): void;
}

export function useDesk({ shelf, listings, first, tell, onArrive }: Surroundings): Desk {
  const drafts = useMemo(() => new Drafts(shelf), []);
  const [{ key }, show] = useState<{ key?: string }>({});
  const showLatest = (): void => show(drafts.all[0] ?? drafts.add(first));
  useEffect(() => {
    const arrive = async (): Promise<void> => {
      const shared = await fromAddress(listings).catch((error) => tell(messageOf(error)));
      if (!shared) return;
      show(drafts.add(shared));
      onArrive();
    };
    void arrive().then(showLatest);
    addEventListener('hashchange', arrive);
    addEventListener('storage', (event) => {
      if (!event.key?.startsWith(DRAFT_PREFIX)) return;
      drafts.refresh(event.key);
      show((shown) => ({ ...shown }));
    });
  }, []);
  return {
    all: drafts.all,
    current: drafts.all.find((draft) => draft.key === key),
    open: (shared) => show(drafts.add(shared)),
    save: (draft) => show(drafts.save(draft)),
    rename(renamed, id) {
      drafts.rename(renamed, id);
      show((shown) => ({ ...shown }));
    },
    remove(draft) {
      drafts.remove(draft.key);
      showLatest();
    },
  };
}
