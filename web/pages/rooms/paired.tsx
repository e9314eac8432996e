// What a room of quick play shows in place of the waiting room and the rematch.
import type { JSX } from 'preact';
import type { MatchResult, RoomState } from '../../../core/match/protocol.ts';
import { useAccount } from '../../ui/account/account.ts';
import { addressOf, go } from '../../ui/address.ts';
import { useTitle } from '../../ui/hooks.ts';
import { Problem } from '../../ui/problem.tsx';
import type { RoomClient } from './client.ts';
import { MatchLink, Results } from './results.tsx';

interface Props {
  roomClient: RoomClient;
  room: RoomState;
}

/** Why the ratings have not moved. */
function excuseFor({ roomClient, room }: Props, { problem, players, ratings, id }: MatchResult): string | undefined {
  if (ratings) return undefined;
  if (problem !== null) return 'No rating has changed.';
  if (players.some(({ bot }) => bot)) return 'A match against a bot is not rated.';
  if (room.pairing?.rated && id === null) return 'The ratings will change once the server has stored the match.';
  if (!roomClient.me?.named) return 'Not rated, as you have no name yet.';
  return room.members.some(({ named }) => !named)
    ? 'Not rated, as your opponent has no name.'
    : 'This match was not rated.';
}

export function PairedResult({ result, ...props }: Props & { result: MatchResult }): JSX.Element {
  const { roomClient, room } = props;
  const { site } = useAccount();
  const excuse = site?.ratings && result.rounds > 0 && excuseFor(props, result);
  const leaveFor = (screen: string) => (): void => {
    roomClient.leave();
    // The room has had its one match, so Back passes over it.
    go(addressOf({ screen, queue: room.settings.variant }), 'replace');
  };
  return (
    <>
      {result.rounds > 0 ? (
        <Results result={result} member={roomClient.link.you} />
      ) : (
        <Problem message={`The match did not start. ${result.problem}`} />
      )}
      {excuse && <p class="muted">{excuse}</p>}
      <div class="row">
        <button type="button" class="primary" onClick={leaveFor('quick')}>
          Next match
        </button>
        {site?.ratings && (
          <button type="button" onClick={leaveFor('ladder')}>
            Ladder
          </button>
        )}
        <MatchLink result={result} />
      </div>
    </>
  );
}

/** Before the round, and for someone who comes back after it. */
export function PairedRoom(props: Props): JSX.Element {
  const { match, result } = props.room;
  useTitle(result ? 'Quick play' : 'Opponent found');
  if (!result)
    return (
      <main class="waiting" role="status">
        {match ? 'The match is about to start.' : 'An opponent is found. Waiting for them to come in…'}
      </main>
    );
  return (
    <main class="room-parting paired">
      <section class="room-card" aria-label="Result">
        <PairedResult {...props} result={result} />
      </section>
    </main>
  );
}
