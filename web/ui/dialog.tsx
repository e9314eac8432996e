import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  title: string;
  class?: string;
  /** The label of the button that closes it. */
  closer?: string;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, class: style, closer = 'Close', onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    // A game underneath pauses when it hears this.
    document.dispatchEvent(new Event('opendialog'));
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('input:not([type=file], [type=number], [type=checkbox])')?.focus();
  }, []);
  return (
    <dialog class={style} ref={dialog} onClose={onClose} aria-labelledby={id}>
      <div class="heading">
        <h2 id={id}>{title}</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          {closer}
        </button>
      </div>
      {children}
    </dialog>
  );
}
