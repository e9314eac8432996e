import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { OptionField } from '../option-field.tsx';
import { reveal, useAttempt } from './attempt.tsx';
import type { PracticeClient } from './client.ts';

export function FumenExport({ write }: { write(what: 'position' | 'game'): Promise<string> }): JSX.Element {
  const [made, setMade] = useState<{ code: string; copied: boolean }>();
  const [attempt, problem] = useAttempt();
  const copy = async (what: 'position' | 'game'): Promise<void> => {
    setMade(undefined);
    const code = await write(what);
    setMade({ code, copied: false });
    // A site without HTTPS has no clipboard, and a browser may refuse it. The code is on the page either way.
    await navigator.clipboard?.writeText(code).then(
      () => setMade({ code, copied: true }),
      () => {},
    );
  };
  return (
    <>
      <div class="row">
        <button type="button" onClick={() => attempt(copy('position'))}>
          Copy position
        </button>
        <button type="button" onClick={() => attempt(copy('game'))}>
          Copy whole game
        </button>
      </div>
      {problem}
      {made && (
        <>
          <textarea
            readOnly
            rows={2}
            aria-label="Exported fumen"
            value={made.code}
            onFocus={(event) => event.currentTarget.select()}
          />
          <p class="muted" role="status" ref={reveal}>
            {made.copied ? 'Copied.' : 'Select the code to copy it.'}
          </p>
        </>
      )}
    </>
  );
}

function Pager({ page, pages, onTurn }: { page: number; pages: number; onTurn(page: number): void }): JSX.Element {
  return (
    <div class="row pager" data-rapid>
      <button type="button" aria-label="Previous page" disabled={page === 1} onClick={() => onTurn(page - 1)}>
        ‹
      </button>
      <OptionField
        label={`Page, of ${pages}`}
        option={{ default: 1, min: 1, max: pages, step: 1 }}
        value={page}
        onChange={(value) => onTurn(Number(value))}
      />
      <button type="button" aria-label="Next page" disabled={page === pages} onClick={() => onTurn(page + 1)}>
        ›
      </button>
    </div>
  );
}

interface ImportProps {
  client: Pick<PracticeClient, 'loadFumen'>;
  /** From the page's address. It is loaded at once. */
  given?: string;
  onDone(): void;
}

export function FumenImport({ client, given = '', onDone }: ImportProps): JSX.Element {
  const [text, setText] = useState(given);
  const [shown, setShown] = useState<{ text: string; page: number; pages: number; comment: string }>();
  const [attempt, problem] = useAttempt();
  const load = async (code: string, page: number): Promise<void> =>
    setShown({ text: code, page, ...(await client.loadFumen(code, page)) });
  useEffect(() => void (given && attempt(load(given, 1))), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    attempt(load(text, 1).then(onDone));
  };
  return (
    <>
      <form class="line" onSubmit={submit}>
        <label class="long">
          Code or link
          <input
            type="text"
            required
            placeholder="v115@…"
            autocomplete="off"
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <button type="submit">Load</button>
      </form>
      {shown && shown.pages > 1 && <Pager {...shown} onTurn={(page) => attempt(load(shown.text, page))} />}
      {shown?.comment && <p class="muted">{shown.comment}</p>}
      {problem}
    </>
  );
}
