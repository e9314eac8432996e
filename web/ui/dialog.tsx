import { type ComponentChildren, type JSX, render } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  title: string;
  /** Shown under the title, and read out with it. */
  description?: string;
  class?: string;
  /** The label of the button that closes it. */
  closer?: string;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, description, class: style, closer = 'Close', onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    // A game underneath pauses when it hears this.
    document.dispatchEvent(new Event('opendialog'));
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('input:not([type=file], [type=number], [type=checkbox])')?.focus();
  }, []);
  return (
    <dialog
      class={style}
      ref={dialog}
      onClose={onClose}
      aria-labelledby={id}
      aria-describedby={description && `${id}-about`}
    >
      <div class="heading">
        <h2 id={id}>{title}</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          {closer}
        </button>
      </div>
      {description && <p id={`${id}-about`}>{description}</p>}
      {children}
    </dialog>
  );
}

/** Shows the `Dialog` that `make` gives over the whole page. Going to another page, or `signal`, closes it. */
export async function showUntilClosed(
  make: (close: () => void, onClose: () => void) => JSX.Element,
  signal?: AbortSignal,
): Promise<void> {
  const home = document.body.appendChild(document.createElement('div'));
  const close = (): void => home.querySelector('dialog')?.close();
  const shown = new AbortController();
  addEventListener('popstate', close, { signal: shown.signal });
  signal?.addEventListener('abort', close, { signal: shown.signal });
  await new Promise<void>((closed) => render(make(close, closed), home));
  shown.abort();
  render(null, home);
  home.remove();
}
