// Waiting for an opponent, over a practice game.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Search } from '../../../core/api/quick-play.ts';
import { BOT_LEVELS } from '../../../core/match/bot-levels.ts';
import { ask, PATIENCE } from '../../game/api.ts';
import { loadStack } from '../../game/server.ts';
import { useAccount } from '../../ui/account/account.ts';
import { askName } from '../../ui/account/name-prompt.tsx';
import { addressOf, go, type Query } from '../../ui/address.ts';
import { useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { Act } from '../../ui/parts.tsx';
import { Practice } from '../../ui/practice/practice.tsx';
import { Problem, ProblemPage } from '../../ui/problem.tsx';
import { QueueChoice } from './queue-choice.tsx';
import { useSearch } from './search.ts';

function WarmUp({ queue }: { queue: string }): JSX.Element {
  const { value: stack, problem } = useLoaded(() => loadStack(queue), []);
  if (stack) return <Practice origin={{ stack }} toolsHidden />;
  return <main class="waiting">{problem ? <Problem message={problem} /> : 'Heating the forge…'}</main>;
}

function clockOf({ waitedMs }: Search): string {
  const seconds = Math.floor(waitedMs / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

function BotOffer({
  search: { id, botLevel },
  onTaken,
}: {
  search: Search;
  onTaken(search: Search): void;
}): JSX.Element | null {
  if (botLevel === null) return null;
  const take = async (): Promise<void> => onTaken(await ask<Search>('POST', `api/quick/${id}/bot`, {}, PATIENCE));
  return (
    <Act primary onAct={take}>
      Play a bot ({BOT_LEVELS[botLevel - 1].name})
    </Act>
  );
}

export function QuickPage({ query }: { query: Query }): JSX.Element {
  const { site, player } = useAccount();
  /** No match may begin under the dialog that asks for a name. */
  const [isNaming, setNaming] = useState(false);
  const { search, isResting, trouble, refusal } = useSearch(query.queue, !isNaming, query.again !== undefined);
  const [taken, setTaken] = useState<Search>();
  const [queue, setQueue] = useState<string>();
  const found = taken?.room ? taken : search;
  useTitle('Quick play');
  useEffect(() => search && setQueue(search.queue), [search?.queue]);
  useEffect(() => {
    if (found?.room) go(addressOf({ room: found.room, queue: found.queue }), 'replace');
  }, [found?.room]);
  const chooseName = async (): Promise<void> => {
    setNaming(true);
    await askName('A match is rated when both players have a name.');
    setNaming(false);
  };

  if (refusal) {
    const isOneQueue =
      query.queue !== undefined && refusal.status !== 403 && refusal.code !== 'replaced' && site?.quickPlay;
    const way = isOneQueue ? { href: addressOf({ screen: 'quick' }), label: 'Try another queue' } : undefined;
    return <ProblemPage title="You are not in the queue" message={refusal.message} way={way} />;
  }
  const isBack = query.again !== undefined;
  const status = isResting ? 'The search goes on in a moment' : 'Looking for an opponent…';
  return (
    <>
      <section class="searching" aria-label="Quick play">
        <div class="grow">
          <b role="status">{isNaming ? 'The search is paused' : status}</b>{' '}
          {search && !isResting && <span class="muted clock">{clockOf(search)}</span>}
          <p class={trouble ? 'mistake' : 'muted'} role="status">
            {trouble ?? (isBack ? 'That match did not start, and cost you nothing.' : 'Practise while you wait.')}{' '}
            {!trouble && site?.ratings && !player?.name && (
              <button type="button" class="link" onClick={chooseName}>
                Take a name to be rated
              </button>
            )}
          </p>
        </div>
        <div class="row">
          {search && <BotOffer search={search} onTaken={setTaken} />}
          {queue && <QueueChoice screen="quick" queue={queue} />}
          {site?.ratings && (
            <a class="button" href={addressOf({ screen: 'ladder', queue })}>
              Ladder
            </a>
          )}
          <a class="button" href={addressOf({})}>
            Cancel
          </a>
        </div>
      </section>
      {queue && <WarmUp key={queue} queue={queue} />}
    </>
  );
}
