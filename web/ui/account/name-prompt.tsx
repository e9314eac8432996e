import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog, showUntilClosed } from '../dialog.tsx';
import { LineForm } from '../parts.tsx';
import { account, loadAccount } from './account.ts';
import { recover, takeName } from './changes.ts';

export function RecoveryCode({ code }: { code: string }): JSX.Element {
  const [copied, setCopied] = useState('');
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(code);
      setCopied(code);
    } catch {
      // Plain HTTP has no clipboard, so the code is made ready to copy by hand.
      getSelection()?.selectAllChildren(document.querySelector('.recovery code') as Element);
    }
  };
  return (
    <div class="recovery" role="status">
      <p>Keep this recovery code to yourself. It brings your name, scores, coins and settings to another device.</p>
      <div class="row">
        <code>{code}</code>
        <button type="button" onClick={copy}>
          {copied === code ? 'Copied' : 'Copy'}
        </button>
      </div>
    </div>
  );
}

interface Props {
  /** Why a name is wanted, as a sentence. */
  reason: string;
  /** The player has a name, and has seen any new recovery code. */
  onDone(): void;
}

export function NamePrompt({ reason, onDone }: Props): JSX.Element {
  const [returning, setReturning] = useState(false);
  const [code, setCode] = useState('');
  const name = async (text: string): Promise<void> => {
    const { recoveryCode } = await takeName(text);
    if (recoveryCode) setCode(recoveryCode);
    else onDone();
  };
  if (code) {
    return (
      <div class="name-prompt">
        <RecoveryCode code={code} />
        <button type="button" onClick={onDone}>
          I have kept it
        </button>
      </div>
    );
  }
  return (
    <div class="name-prompt">
      <p>{reason}</p>
      {returning ? (
        <LineForm key="code" label="Recovery code" button="Use code" onSubmit={(text) => recover(text).then(onDone)} />
      ) : (
        <LineForm key="name" label="Your name" button="Save name" onSubmit={name} />
      )}
      <button type="button" class="link" onClick={() => setReturning(!returning)}>
        {returning ? 'Choose a new name' : 'I have a recovery code'}
      </button>
    </div>
  );
}

/** The player's name, asked for in a dialog if there is none yet. null if they close it without one. */
export async function askName(reason: string): Promise<string | null> {
  const known = (await loadAccount()).player?.name;
  if (known) return known;
  await showUntilClosed((close, onClose) => (
    <Dialog title="Choose a name" class="name-dialog" onClose={onClose}>
      <NamePrompt reason={reason} onDone={close} />
    </Dialog>
  ));
  return account.value.player?.name ?? null;
}
