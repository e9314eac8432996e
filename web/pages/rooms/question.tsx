import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Question } from '../../ui/question.tsx';

interface Props {
  label: string;
  title: string;
  text: string;
  closer: string;
  onYes(): void;
}

/** A button that asks before it acts. */
export function AskingButton({ label, onYes, ...question }: Props): JSX.Element {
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
