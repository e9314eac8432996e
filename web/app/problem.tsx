import type { JSX } from 'preact';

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

export function ProblemPage({ title, message }: { title: string; message: string }): JSX.Element {
  return (
    <main class="problem-page">
      <h1>{title}</h1>
      <Problem message={message} />
      <div class="row">
        <a class="button primary" href="./">
          Choose a game
        </a>
        <button type="button" onClick={() => location.reload()}>
          Try again
        </button>
      </div>
    </main>
  );
}
