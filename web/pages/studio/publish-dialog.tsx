import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PublishReply, PublishRequest } from '../../../core/api/mods.ts';
import type { Publishing } from '../../../core/api/site.ts';
import { messageOf } from '../../../core/errors.ts';
import { ask, statusOf } from '../../game/api.ts';
import { loadAccount, useAccount } from '../../ui/account/account.ts';
import { NamePrompt } from '../../ui/account/name-prompt.tsx';
import { useAction } from '../../ui/action.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { renewKeptMod } from '../../ui/mods/renew-kept.ts';
import { Name } from '../../ui/parts.tsx';
import { Problem } from '../../ui/problem.tsx';
import type { DraftAssets } from './assets/draft-assets.ts';
import type { Draft } from './drafts.ts';

const WHAT_FOLLOWS: Record<Publishing, string> = {
  open: 'If it passes, everyone here can play it at once.',
  reviewed: 'If it passes, it waits for the host to review it.',
  closed: 'Publishing is closed on this server. You can still share a link, or download the file.',
};

function Published({ id, version }: PublishReply): JSX.Element {
  const what = `Version ${version.number} of "${id}"`;
  const said = {
    approved: `${what} is published. Everyone here can play it.`,
    pending: `${what} passed the check and is awaiting review. Others will see it once the host approves it.`,
    rejected: `${what} is this same code, and the host turned it down. Change it before you publish again.`,
  };
  return (
    <>
      <p role="status">{said[version.state]}</p>
      <a href={`mod?id=${id}&hash=${version.hash}`}>Open its page</a>
    </>
  );
}

function whyNot(error: unknown, ifTaken = 'Its id is set in the code.'): string {
  const message = messageOf(error);
  if (statusOf(error) === 422) return `It failed the check, and was not published.\n${message}`;
  return statusOf(error) === 409 ? `${message} ${ifTaken}` : message;
}

/** By the browser, as a script would hold the page up for megabytes. */
function toBase64(bytes: Uint8Array): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  });
}

/** The server names any imported file that is missing. */
async function requestFor({ source }: Props['draft'], assets: DraftAssets): Promise<PublishRequest> {
  if (!source.assets) return { source };
  const files = [...(await assets.filesOf(source))];
  const encoded = files.map(async ([hash, bytes]) => [hash, await toBase64(bytes)]);
  return { source, assets: Object.fromEntries(await Promise.all(encoded)) };
}

interface Props {
  draft: Pick<Draft, 'name' | 'source'>;
  assets: DraftAssets;
  /** Advice for when its id is someone else's. */
  ifTaken?: string;
  onPublished?(): void;
}

function Steps({ draft, assets, ifTaken, onPublished, publishing }: Props & { publishing: Publishing }): JSX.Element {
  const { player = null } = useAccount();
  // The prompt stays after the name is taken, to show the recovery code.
  const [naming, setNaming] = useState(!player?.name);
  const [reply, setReply] = useState<PublishReply>();
  const { busy, problem, run } = useAction();
  const publish = async (): Promise<void> => {
    const published = await ask<PublishReply>('POST', 'api/mods', await requestFor(draft, assets)).catch((error) => {
      throw new Error(whyNot(error, ifTaken));
    });
    await renewKeptMod(published.id);
    setReply(published);
    onPublished?.();
  };
  if (publishing === 'closed') return <p>{WHAT_FOLLOWS.closed}</p>;
  if (naming) return <NamePrompt reason="A mod is published under your name." onDone={() => setNaming(false)} />;
  if (reply) return <Published {...reply} />;
  return (
    <>
      <p>
        {draft.source.assets ? 'The code and the files that it imports become' : 'The code becomes'} public, under the
        name <Name player={player} />. The server first checks it by playing it. {WHAT_FOLLOWS[publishing]}
      </p>
      {problem && <Problem message={problem} />}
      <div class="row">
        <button type="button" class="primary" disabled={busy} onClick={() => run(publish)}>
          {busy ? 'Checking…' : 'Check and publish'}
        </button>
      </div>
    </>
  );
}

export function PublishDialog({ onClose, ...props }: Props & { onClose(): void }): JSX.Element {
  const { site } = useAccount();
  const [asked, setAsked] = useState(false);
  useEffect(() => void loadAccount().then(() => setAsked(true)), []);
  return (
    <Dialog title={`Publish ${props.draft.name}`} onClose={onClose}>
      {site && <Steps {...props} publishing={site.publishing} />}
      {site === null && <p>This server takes no mods. Download the file, and publish it on one that does.</p>}
      {site === undefined && asked && <Problem message="The server cannot be reached. Your draft is safe here." />}
    </Dialog>
  );
}
