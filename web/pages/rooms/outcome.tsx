// What lies over the boards after a round, and after the match.
import type { JSX } from 'preact';
import type { RoomState } from '../../../core/match/protocol.ts';
import { useTitles } from '../../ui/titles.ts';
import type { RoomClient } from './client.ts';
import { PairedResult } from './paired.tsx';
import { isTogether, MatchLink, Results, verdictText } from './results.tsx';

interface Props {
  roomClient: RoomClient;
  room: RoomState;
  /** The reader is done with the result. */
  onBack(): void;
}

const NAMES = new Intl.ListFormat('en');
const MOST_NAMED = 3;

/** What has happened in the room since the match. */
function News({ roomClient, room }: Omit<Props, 'onBack'>): JSX.Element {
  // The arena has the settings of the match. These are today's.
  const variant = roomClient.link.room?.settings.variant ?? '';
  const title = useTitles([variant])(variant);
  const ready = room.members.filter(({ ready, pace }) => ready && pace === null).map(({ name }) => name);
  const who = ready.length > MOST_NAMED ? `${ready.length} players` : NAMES.format(ready);
  const change = variant === room.settings.variant ? 'the rules' : `the game to ${title}`;
  return (
    <div class="result-news" role="status">
      {roomClient.rulesChanged && <p>The host has changed {change}.</p>}
      {ready.length > 0 && (
        <p>
          {who} {ready.length === 1 ? 'is' : 'are'} ready to play again.
        </p>
      )}
    </div>
  );
}

export function Outcome({ roomClient, room, onBack }: Props): JSX.Element | null {
  const { match, result } = room;
  const { you, round, boards } = roomClient.link;
  if (match?.roundWinners) {
    const names = match.seats.map(({ name }) => name);
    return (
      <section class="banner" role="status">
        <span class="caption">Round {round?.number}</span>
        <h2>{verdictText(names, match.roundWinners, round?.you?.seat, isTogether(boards.filter(Boolean)))}</h2>
      </section>
    );
  }
  if (!result) return null;
  if (room.pairing)
    return (
      <section class="banner" aria-label="Result" aria-live="polite">
        <PairedResult {...{ roomClient, room, result }} />
      </section>
    );
  const { rulesChanged } = roomClient;
  const rematch = (): void => {
    roomClient.send({ type: 'ready', ready: true, revision: roomClient.played?.revision });
    onBack();
  };
  return (
    <section class="banner" aria-label="Result" aria-live="polite">
      <Results result={result} member={you} />
      <News {...{ roomClient, room }} />
      <div class="row">
        {roomClient.me?.role === 'player' && !rulesChanged && (
          <button type="button" class="primary" onClick={rematch}>
            Rematch
          </button>
        )}
        <button type="button" class={rulesChanged ? 'primary' : undefined} onClick={onBack}>
          {rulesChanged ? 'See the new rules' : 'Back to the room'}
        </button>
        <MatchLink result={result} />
      </div>
    </section>
  );
}
