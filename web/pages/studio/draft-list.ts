// The drafts, and which of them is open.
import { useEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { DRAFT_PREFIX, type Draft, type DraftContent, Drafts } from './drafts.ts';
import type { Installed } from './starts.ts';
import { fromAddress } from './starts.ts';
import type { StudioStorage, Tell } from './storage.ts';

export interface DraftList {
  all: readonly Draft[];
  /** Nothing until the address has been read. */
  current: Draft | undefined;
  open(content: DraftContent): void;
  /** Also makes it the current one. */
  save(draft: Draft): void;
  rename(key: string, id: string): void;
  remove(draft: Draft): void;
}

interface Surroundings {
  storage: StudioStorage;
  installed: Installed;
  /** For someone who has no draft. */
  first: DraftContent;
  tell: Tell;
  /** Hears that a link or another address brought a draft. */
  onArrive(): void;
}

export function useDraftList({ storage, installed, first, tell, onArrive }: Surroundings): DraftList {
  const drafts = useMemo(() => new Drafts(storage), []);
  const [{ key }, show] = useState<{ key?: string }>({});
  const redraw = (): void => show((shown) => ({ ...shown }));
  const showLatest = (): void => show(drafts.all[0] ?? drafts.add(first));
  useEffect(() => {
    const arrive = async (): Promise<void> => {
      const content = await fromAddress(installed).catch((error) => tell(messageOf(error)));
      if (!content) return;
      show(drafts.add(content));
      onArrive();
    };
    void arrive().then(showLatest);
    addEventListener('hashchange', arrive);
    return () => removeEventListener('hashchange', arrive);
  }, []);
  useEffect(
    () =>
      storage.watch(DRAFT_PREFIX, (changed) => {
        drafts.refresh(changed);
        redraw();
      }),
    [],
  );
  return {
    all: drafts.all,
    current: drafts.all.find((draft) => draft.key === key),
    open: (content) => show(drafts.add(content)),
    save: (draft) => show(drafts.save(draft)),
    rename(renamed, id) {
      drafts.rename(renamed, id);
      redraw();
    },
    remove(draft) {
      drafts.remove(draft.key);
      showLatest();
    },
  };
}
