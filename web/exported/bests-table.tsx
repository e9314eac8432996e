import type { JSX } from 'preact';
import type { Stack } from '../../core/stack/resolve.ts';
import { columnsOf, statStylesOf } from '../../core/stack/stats.ts';
import type { GameClient } from '../game/client.ts';
import { addressOf } from '../ui/address.ts';
import { useTitle } from '../ui/hooks.ts';
import { useLoaded } from '../ui/loading.ts';
import { Day } from '../ui/parts.tsx';
import { RunTable, StatCells } from '../ui/scores/score-table.tsx';
import { watchReplay } from '../ui/watch-replay.ts';
import { Bests } from './bests.ts';

let opened: Bests | undefined;

/** One for the page's life, as where nothing can be stored it holds the games itself. */
function bestsOf(stack: Stack): Bests {
  opened ??= new Bests(stack);
  return opened;
}

/** `latest` is the id of the game that has just ended. */
function BestsTable({ stack, latest }: { stack: Stack; latest?: string }): JSX.Element | null {
  const bests = bestsOf(stack);
  const rows = bests.all();
  const styles = statStylesOf(stack);
  const columns = columnsOf(stack.ranking, styles);
  if (rows.length === 0) return null;
  return (
    <RunTable caption="Your bests" who="Date" columns={columns} styles={styles}>
      {rows.map((best, place) => {
        const replay = bests.replayOf(best);
        return (
          <tr
            key={best.id}
            class={best.id === latest ? 'mine' : undefined}
            aria-current={best.id === latest || undefined}
          >
            <td>{place + 1}</td>
            <td class="who">
              <div>
                <span>
                  <Day at={best.at} />
                </span>
              </div>
            </td>
            <StatCells run={best} columns={columns} styles={styles} />
            <td>
              {replay && (
                <button type="button" class="watch" title="Watch the replay" onClick={() => watchReplay(replay)}>
                  <span class="unseen">Watch the replay</span>
                </button>
              )}
            </td>
          </tr>
        );
      })}
    </RunTable>
  );
}

/** What follows the game-over banner. It enters the game among the bests. */
export function Results({ client, stack }: { client: GameClient; stack: Stack }): JSX.Element | null {
  const { value } = useLoaded(async () => ({ id: bestsOf(stack).add(await client.replay()) }), [client.round]);
  if (!value) return null;
  const place = bestsOf(stack)
    .all()
    .findIndex(({ id }) => id === value.id);
  const note = (): string => {
    if (place >= 0) return place === 0 ? 'Your best game yet.' : `Number ${place + 1} of your games.`;
    if (value.id !== undefined) return 'Not among your best nine.';
    return client.view?.result?.fault
      ? 'A game that a plugin broke does not count.'
      : 'Only a win counts among your bests.';
  };
  return (
    <div class="results">
      <p role="status">{note()}</p>
      <BestsTable stack={stack} latest={value.id} />
    </div>
  );
}

export function BestsPage({ stack }: { stack: Stack }): JSX.Element {
  useTitle('Bests');
  return (
    <main class="site narrow">
      <h1>Bests</h1>
      {bestsOf(stack).all().length === 0 && (
        <p class="empty">{stack.ranking.winnersOnly ? 'Win' : 'Finish'} a game, and it is listed here.</p>
      )}
      <BestsTable stack={stack} />
      <div class="heading">
        <p class="muted">They are kept in this browser, and sent nowhere.</p>
        <a class="button primary" href={addressOf({})}>
          Play
        </a>
      </div>
    </main>
  );
}
