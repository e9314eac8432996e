import type { JSX } from 'preact';
import { HOME } from './address.ts';

/** A message whose lines after the first are a code frame. */
export function Problem({ message }: { message: string }): JSX.Element {
  const [first, ...frame] = message.split('\n');
  return (
    <div class="problem" role="alert">
      <p>{first}</p>
      {frame.length > 0 && <pre>{frame.join('\n')}</pre>}
    </div>
  );
}

interface PageProps {
  title: string;
  message: string;
  /** Where to go instead. */
  way?: { href: string; label: string };
}

const WAY_HOME = { href: HOME, label: import.meta.exported ? 'Back to the game' : 'Choose a game' };

export function ProblemPage({ title, message, way = WAY_HOME }: PageProps): JSX.Element {
  return (
    <main class="problem-page">
      <h1>{title}</h1>
      <Problem message={message} />
      <div class="row">
        <a class="button primary" href={way.href}>
          {way.label}
        </a>
        <button type="button" onClick={() => location.reload()}>
          Try again
        </button>
      </div>
    </main>
  );
}
