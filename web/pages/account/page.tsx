import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Account } from '../../../core/api/site.ts';
import { refreshPlayer, useAccount } from '../../ui/account/account.ts';
import { recover, replaceRecoveryCode, takeName } from '../../ui/account/changes.ts';
import { RecoveryCode } from '../../ui/account/name-prompt.tsx';
import { addressOf } from '../../ui/address.ts';
import { useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { Act, countOf, LineForm, Mistake, Name } from '../../ui/parts.tsx';
import { ProblemPage } from '../../ui/problem.tsx';
import { sendProgress } from '../../ui/progress/progress.ts';
import { sendRuns } from '../../ui/scores/outbox.ts';
import { OwnData } from './own-data.tsx';
import { SavedProgress } from './progress.tsx';

function Recovery({ code }: { code?: string }): JSX.Element {
  return (
    <section class="panel">
      <h2>Your recovery code</h2>
      {code ? (
        <RecoveryCode code={code} />
      ) : (
        <p class="muted">It was shown when you chose your name. If you have lost it, make a new one.</p>
      )}
      <div class="row">
        <Act onAct={replaceRecoveryCode} question="Make a new recovery code? The old one will stop working.">
          Make a new code
        </Act>
      </div>
    </section>
  );
}

function Return({ player }: { player?: Account | null }): JSX.Element {
  const [done, setDone] = useState(0);
  const use = async (code: string): Promise<void> => {
    // Only the player who made a run can send it.
    await Promise.all([sendRuns(), sendProgress()]);
    await recover(code);
    setDone(done + 1);
  };
  return (
    <section class="panel">
      <h2>Played on another device?</h2>
      <p class="muted">
        {player?.name
          ? 'This browser will become that player. To come back to this name you will need its own code.'
          : 'Enter the code that you were given there. Scores and progress from here come along.'}
      </p>
      <LineForm key={done} label="Recovery code" button="Use code" onSubmit={use} />
      {done > 0 && (
        <p role="status">
          Welcome back, <Name player={player ?? null} />.
        </p>
      )}
    </section>
  );
}

export function AccountPage(): JSX.Element {
  const { site, player, recoveryCode } = useAccount();
  const { problem } = useLoaded(refreshPlayer, []);
  const [deleted, setDeleted] = useState(false);
  useTitle('Your name');
  if (problem) return <ProblemPage title="Your name cannot be shown" message={problem} />;
  if (player === undefined) return <main class="waiting">Heating the forge…</main>;
  const name = player?.name;
  return (
    <main class="site narrow">
      <h1>{name ? <Name player={player} /> : 'Choose a name'}</h1>
      {deleted && !name && (
        <p class="aside" role="status">
          Your identity has been deleted.
        </p>
      )}
      {player?.banned && <Mistake text="The host has banned you from this server. You can still play unranked." />}
      {player && (
        <p class="links">
          {site?.profiles && name && !player.banned && (
            <a href={addressOf({ screen: 'profile', player: player.id })}>Your profile</a>
          )}
          <a href={addressOf({ screen: 'scores' })}>Your bests</a>
          <a href={addressOf({ screen: 'mods' })}>Your mods</a>
          {site?.shop && <a href={addressOf({ screen: 'shop' })}>{countOf(player.coins, 'coin')}</a>}
        </p>
      )}
      <section class="panel">
        <p class="muted">It stands beside your scores, mods and pieces. There is no password and no sign-up.</p>
        <LineForm key={name} label="Your name" button="Save name" initial={name ?? ''} onSubmit={takeName} />
      </section>
      {name && <Recovery code={recoveryCode} />}
      <SavedProgress player={player?.id} />
      <Return player={player} />
      {player && !player.deleted && <OwnData key={player.id} player={player} onDeleted={() => setDeleted(true)} />}
    </main>
  );
}
