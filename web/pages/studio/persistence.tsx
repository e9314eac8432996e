// A browser may delete a site's storage unless it has agreed to keep it.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** Asks at the first edit, as Firefox puts the question to the user. Plain HTTP has no way to ask. */
export function StorageWarning({ things, advice }: { things: string; advice: string }): JSX.Element | null {
  const [isKept, setKept] = useState<boolean>();
  useEffect(() => {
    const learn = (question: 'persisted' | 'persist'): void =>
      void Promise.resolve(navigator.storage?.[question]?.())
        .catch(() => false)
        .then((answer) => setKept((known) => known || answer === true));
    learn('persisted');
    const controller = new AbortController();
    const ask = ({ target }: Event): void => {
      if (!(target instanceof Element && target.closest('.workbench, .map-editor'))) return;
      controller.abort();
      learn('persist');
    };
    for (const type of ['keydown', 'pointerup', 'input', 'drop'])
      addEventListener(type, ask, { capture: true, signal: controller.signal });
    return () => controller.abort();
  }, []);
  return isKept === false ? (
    <p class="storage-warning muted" role="note">
      This browser may delete your {things}: Safari does after seven days without a visit. {advice}
    </p>
  ) : null;
}
