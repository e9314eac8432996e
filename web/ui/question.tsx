// Questions are asked in the page. The browser's own `confirm` takes no gamepad, and stops a game and its connection.
import type { ComponentChildren, JSX } from 'preact';
import { Dialog, showUntilClosed } from './dialog.tsx';

interface Props {
  title: string;
  text: string;
  /** The label of the button that changes nothing. It has the focus, so a stray game key does no harm. */
  closer: string;
  onClose(): void;
  /** The other answers. */
  children: ComponentChildren;
}

export function Question({ title, text, closer, onClose, children }: Props): JSX.Element {
  return (
    <div class="question">
      <Dialog {...{ title, closer, onClose }} description={text}>
        <div class="row">{children}</div>
      </Dialog>
    </div>
  );
}

/** Asks before something that cannot be undone. Going to another page, or `signal`, withdraws the question. */
export async function isSure(text: string, signal?: AbortSignal): Promise<boolean> {
  let isAgreed = false;
  await showUntilClosed((close, onClose) => {
    const agree = (): void => {
      isAgreed = true;
      close();
    };
    return (
      <Question title="Are you sure?" text={text} closer="Cancel" onClose={onClose}>
        <button type="button" class="primary" onClick={agree}>
          Yes, go ahead
        </button>
      </Question>
    );
  }, signal);
  return isAgreed;
}
