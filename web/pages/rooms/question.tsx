import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../../ui/dialog.tsx';

interface Props {
  title: string;
  text: string;
  /** The label of the button that changes nothing. It has the focus, so a stray game key does no harm. */
  closer: string;
  onClose(): void;
  /** The other answers. */
  children: ComponentChildren;
}

/** Unlike `confirm`, it stops neither the game nor the connection. */
export function Question({ title, text, closer, onClose, children }: Props): JSX.Element {
  return (
    <div class="room-question">
      <Dialog {...{ title, closer, onClose }}>
        <p>{text}</p>
        <div class="row">{children}</div>
      </Dialog>
    </div>
  );
}

/** A button that asks before it acts. */
export function AskingButton({
  label,
  onYes,
  ...question
}: Pick<Props, 'title' | 'text' | 'closer'> & { label: string; onYes(): void }): JSX.Element {
  const [asking, setAsking] = useState(false);
  const agree = (): void => {
    setAsking(false);
    onYes();
  };
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        {label}
      </button>
      {asking && (
        <Question {...question} onClose={() => setAsking(false)}>
          <button type="button" class="primary" onClick={agree}>
            Yes, {label.toLowerCase()}
          </button>
        </Question>
      )}
    </>
  );
}
