import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../../core/errors.ts';
import { LONGEST_LINE } from '../../../../core/match/chat.ts';
import { Mistake } from '../../../ui/parts.tsx';
import type { ChatClient } from './client.ts';
import { separateKeys } from './keys.ts';

interface Props {
  chat: ChatClient;
  /** The player has sent a line, or pressed Escape. */
  onDone(): void;
}

/** A line that is refused comes back into the field, with the reason. */
export function ChatForm({ chat, onDone }: Props): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  const [problem, setProblem] = useState('');
  useEffect(() => separateKeys((target) => target === field.current), []);
  const excess = [...text.trim()].length - LONGEST_LINE;
  const submit = (event: Event): void => {
    event.preventDefault();
    if (excess > 0) return;
    const line = text.trim();
    setText('');
    setProblem('');
    onDone();
    if (!line) return;
    chat.say(line).catch((error) => {
      setText((since) => (since ? `${line} ${since}` : line));
      setProblem(messageOf(error));
    });
  };
  return (
    <form class="chat-form" onSubmit={submit}>
      <Mistake text={excess > 0 ? `A line has at most ${LONGEST_LINE} characters. Take out ${excess}.` : problem} />
      <input
        ref={field}
        type="text"
        dir="auto"
        aria-label="Say something"
        placeholder="Say something"
        autocomplete="off"
        enterkeyhint="send"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={({ key, isComposing }) => key === 'Escape' && !isComposing && onDone()}
      />
      <button type="submit">Send</button>
    </form>
  );
}
