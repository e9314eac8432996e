// A draft's type errors, kept up to date and listed under the editor.
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { countOf } from '../../../ui/parts.tsx';
import type { LanguageClient } from './client.ts';
import type { Project, TypeProblem } from './messages.ts';

const TYPING_PAUSE_MS = 500;

export interface Checked {
  project: Project;
  /** Missing if the checker gave no answer. */
  problems?: TypeProblem[];
}

/** The latest answer, which is of an earlier project while the draft is being typed in. */
export function useChecked(language: LanguageClient, project: Project): Checked | undefined {
  const [checked, setChecked] = useState<Checked>();
  const queue = useMemo(() => ({ turn: Promise.resolve() }), []);
  useEffect(() => {
    let stale = false;
    const check = async (): Promise<void> => {
      const problems = stale ? undefined : await language.ask(project, 'problems');
      if (!stale) setChecked({ project, problems });
    };
    // One at a time, so that edits do not pile up behind a slow check.
    const timer = setTimeout(() => {
      queue.turn = queue.turn.then(check);
    }, TYPING_PAUSE_MS);
    return () => {
      stale = true;
      clearTimeout(timer);
    };
  }, [project]);
  return checked;
}

function summaryOf(checked: Checked | undefined): string {
  if (!checked) return 'Loading the type checker…';
  if (!checked.problems) return 'The type checker is not available, so there is no completion. The draft still runs.';
  const { length } = checked.problems;
  return length === 0 ? 'No type errors' : `${countOf(length, 'type error')}. A type error does not stop the game.`;
}

export function Problems({ checked, onShow }: { checked?: Checked; onShow(problem: TypeProblem): void }): JSX.Element {
  return (
    <section class="type-errors" aria-label="Type errors">
      <p class="muted">{summaryOf(checked)}</p>
      {checked?.problems?.map((problem, index) => (
        <button type="button" key={index} onClick={() => onShow(problem)}>
          <span class="who">
            {problem.path}:{problem.line}
          </span>{' '}
          {problem.message.split('\n')[0].replace(/'([^']{40})[^']{10,}'/g, "'$1…'")}
        </button>
      ))}
    </section>
  );
}
