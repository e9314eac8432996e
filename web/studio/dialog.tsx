import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    document.dispatchEvent(new Event('opendialog'));
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('input:not([type=file])')?.focus();
  }, []);
  return (
    <dialog class="studio-dialog" ref={dialog} onClose={onClose} aria-labelledby={id}>
      <div class="heading">
        <h2 id={id}>{title}</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </div>
      {children}
    </dialog>
  );
}
