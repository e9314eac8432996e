// Taking away all that is the player's, and deleting it.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Account } from '../../../core/api/site.ts';
import { ask, get, statusOf } from '../../game/api.ts';
import { account, inTurn, refreshPlayer } from '../../ui/account/account.ts';
import { useAction } from '../../ui/action.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { LineForm, Mistake } from '../../ui/parts.tsx';
import { forgetProgress, sendProgress } from '../../ui/progress/progress.ts';
import { sendRuns } from '../../ui/scores/outbox.ts';
import { storageRoot, storesAt } from '../../ui/scores/stored.ts';

const FIRST_PART = { number: 1, address: 'download' };
const DOWNLOAD_MS = 300_000;
/** A name would not do: it may hold characters that this keyboard lacks. */
const WORD = 'delete';

function Download(): JSX.Element {
  const [part, setPart] = useState(FIRST_PART);
  const [news, setNews] = useState('');
  const { busy, problem, run } = useAction();
  const fetchPart = async (): Promise<void> => {
    setNews('Packing…');
    try {
      await Promise.all([sendRuns(), sendProgress()]);
      const response = await get(`api/me/${part.address}`, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
      const zip = await response.blob().catch(() => Promise.reject(new Error('The download broke off. Try again.')));
      const next = /<(.+)>/.exec(response.headers.get('Link') ?? '')?.[1];
      const isSplit = next || part.number > 1;
      download(`minosmith-data${isSplit ? `-${part.number}` : ''}.zip`, zip);
      setPart(next ? { number: part.number + 1, address: next } : FIRST_PART);
      setNews(next ? `Part ${part.number} is saved, and there is more.` : 'Saved. That is all of it.');
    } catch (error) {
      setNews('');
      throw error;
    }
  };
  return (
    <div class="row">
      <button type="button" aria-busy={busy} onClick={() => run(fetchPart)}>
        {part.number === 1 ? 'Download your data' : `Download part ${part.number}`}
      </button>
      <span role="status">{news}</span>
      <Mistake text={problem} />
    </div>
  );
}

/** Finished runs stay, as one may be another player's. The server turns down those that were this one's. */
function forgetHere(id: string): void {
  forgetProgress(id);
  const { tickets } = storesAt(storageRoot());
  for (const ticket of tickets.all()) if (ticket.player === id) tickets.remove(ticket.id);
}

async function deletePlayer(id: string): Promise<void> {
  await inTurn(async () => {
    // An earlier try may have got through and lost its reply.
    await ask('DELETE', `api/me?id=${id}`).catch((error) => statusOf(error) === 401 || Promise.reject(error));
    forgetHere(id);
    account.change({ player: null, recoveryCode: undefined });
    await refreshPlayer().catch(() => {});
  });
}

interface Props {
  player: Account;
  onDeleted(): void;
}

function DeleteDialog({ player, onDeleted, onClose }: Props & { onClose(): void }): JSX.Element {
  const confirm = async (typed: string): Promise<void> => {
    if (typed.toLowerCase() !== WORD) throw new Error(`Nothing was deleted. Type “${WORD}” to go on.`);
    await deletePlayer(player.id);
    onDeleted();
    scrollTo(0, 0);
  };
  return (
    <Dialog title="Delete your identity?" class="delete-dialog" closer="Cancel" onClose={onClose}>
      <p>
        <b>This cannot be undone</b>, by you or by the host. Download your data first if you want it.
      </p>
      <ul>
        <li>Your name, recovery code, scores, ratings, coins, progress and kept rooms go, on every device.</li>
        <li>Your matches stay for your opponents, without your name.</li>
        <li>Your approved mods stay, without your name, and nobody can update them.</li>
        <li>Those who bought your pieces keep them.</li>
        <li>This browser keeps its settings and its studio drafts.</li>
        {player.banned && <li>Your ban goes on.</li>}
      </ul>
      <LineForm label={`Type “${WORD}” to confirm`} button="Delete for good" onSubmit={confirm} />
    </Dialog>
  );
}

export function OwnData(props: Props): JSX.Element {
  const [asking, setAsking] = useState(false);
  return (
    <section class="panel">
      <h2>Your data</h2>
      <p class="muted">
        A zip of your scores and matches with their replays, your mods, pieces, progress and settings.
      </p>
      <Download />
      <div class="row">
        <button type="button" class="danger" onClick={() => setAsking(true)}>
          Delete your identity…
        </button>
      </div>
      {asking && <DeleteDialog {...props} onClose={() => setAsking(false)} />}
    </section>
  );
}
