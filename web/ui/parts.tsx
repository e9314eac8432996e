// Small pieces that the site's pages share.
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Player } from '../../core/api/site.ts';
import { useAction } from './action.ts';
import { formatNumber } from './format.ts';
import { isSure } from './question.tsx';

/** Isolated, so that a right-to-left name cannot reorder the text around it. */
export function Name({ player, unnamed = 'Guest' }: { player: Player | null; unnamed?: string }): JSX.Element {
  return player?.name ? <bdi>{player.name}</bdi> : <i class="muted">{unnamed}</i>;
}

export function Day({ at }: { at: number }): JSX.Element {
  const date = new Date(at);
  return <time dateTime={date.toISOString()}>{date.toLocaleDateString('en', { dateStyle: 'medium' })}</time>;
}

export function countOf(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function Mistake({ text, id }: { text?: string; id?: string }): JSX.Element | null {
  return text ? (
    <p class="mistake" role="alert" id={id}>
      {text}
    </p>
  ) : null;
}

interface LineFormProps {
  label: string;
  button: string;
  initial?: string;
  secret?: boolean;
  optional?: boolean;
  /** If it rejects, the reason is shown and what was typed stays. */
  onSubmit(text: string): Promise<unknown>;
}

export function LineForm({ label, button, initial = '', secret, optional, onSubmit }: LineFormProps): JSX.Element {
  const id = useId();
  const [text, setText] = useState(initial);
  const { busy, problem, run } = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    void run(() => onSubmit(text.trim()));
  };
  return (
    <form class="line-form" onSubmit={submit}>
      <label for={id}>{label}</label>
      <input
        id={id}
        {...(secret ? { type: 'password' } : { type: 'text' })}
        dir="auto"
        required={!optional}
        autocomplete="off"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        aria-invalid={problem !== ''}
        aria-describedby={problem ? `${id}-problem` : undefined}
      />
      <button type="submit" aria-busy={busy}>
        {button}
      </button>
      <Mistake text={problem} id={`${id}-problem`} />
    </form>
  );
}

interface ActProps {
  onAct(): Promise<unknown>;
  /** Asked first, for what cannot be undone. */
  question?: string;
  label?: string;
  primary?: boolean;
  children: ComponentChildren;
}

/** A button that asks something of the server, and shows a refusal beside itself. */
export function Act({ onAct, question, label, primary, children }: ActProps): JSX.Element {
  const { busy, problem, run } = useAction();
  // The page goes on changing under a question, and the answer holds only for what was asked.
  const asked = useMemo(() => new AbortController(), [question]);
  useLayoutEffect(() => () => asked.abort(), [asked]);
  const latest = useRef(onAct);
  latest.current = onAct;
  const act = async (): Promise<void> => {
    if (question === undefined || (await isSure(question, asked.signal))) await latest.current();
  };
  return (
    <>
      <button
        type="button"
        class={primary ? 'primary' : undefined}
        aria-label={label}
        aria-busy={busy}
        onClick={() => run(act)}
      >
        {children}
      </button>
      <Mistake text={problem} />
    </>
  );
}
