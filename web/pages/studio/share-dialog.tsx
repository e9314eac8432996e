import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../../ui/dialog.tsx';
import { useLoaded } from '../../ui/loading.ts';
import { Problem } from '../../ui/problem.tsx';
import type { DraftContent } from './drafts.ts';
import { writeFragment } from './link.ts';

export function ShareDialog({ content, onClose }: { content: DraftContent; onClose(): void }): JSX.Element {
  const { value: link, problem } = useLoaded(
    async () => new URL(`studio${await writeFragment(content)}`, location.href).href,
    [],
  );
  const [said, setSaid] = useState('');
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link ?? '');
      setSaid('Copied.');
    } catch {
      // There is no clipboard on a plain-HTTP site.
      setSaid('This browser will not copy it. Select the link and copy it yourself.');
    }
  };
  return (
    <Dialog title="Share a link" onClose={onClose}>
      {problem && <Problem message={problem} />}
      {link && (
        <>
          <p>
            The link holds all the code as it is now. Whoever opens it gets a copy to play and change, with no account.
          </p>
          {content.source.assets && (
            <p class="aside">
              A link cannot carry pictures or sounds. Whoever opens it gets only those that are already published on
              this server, and the game plays without the rest. To send them all, download the draft or publish it.
            </p>
          )}
          <input readOnly aria-label="Link" value={link} onFocus={(event) => event.currentTarget.select()} />
          <div class="row">
            <button type="button" class="primary" onClick={copy}>
              Copy
            </button>
            <span role="status">{said}</span>
          </div>
        </>
      )}
    </Dialog>
  );
}
