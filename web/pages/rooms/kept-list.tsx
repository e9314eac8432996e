// The rooms that the player keeps.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { KeptRoomsReply } from '../../../core/api/rooms.ts';
import { ask } from '../../game/api.ts';
import { useAccount } from '../../ui/account/account.ts';
import { addressOf } from '../../ui/address.ts';
import { useLoaded } from '../../ui/loading.ts';
import { Act } from '../../ui/parts.tsx';
import { Problem } from '../../ui/problem.tsx';
import { useTitles } from '../../ui/titles.ts';

export function KeptList(): JSX.Element | null {
  const { player } = useAccount();
  const [turn, setTurn] = useState({});
  const { value: kept, problem } = useLoaded(
    async () => (player?.name ? ask<KeptRoomsReply>('GET', 'api/me/rooms') : undefined),
    [player?.id, player?.name, turn],
  );
  const title = useTitles(kept?.rooms.map(({ variant }) => variant) ?? []);
  const giveUp = (id: string): Promise<unknown> => ask('DELETE', `api/me/rooms/${id}`).finally(() => setTurn({}));
  if (problem) return <Problem message={`Your rooms cannot be listed. ${problem}`} />;
  if (!kept?.rooms.length) return null;
  return (
    <section class="room-card" aria-label="Your rooms">
      <div class="heading">
        <h2>Your rooms</h2>
        <span class="muted">
          {kept.rooms.length} of {kept.limit}
        </span>
      </div>
      <ul class="people kept-rooms">
        {kept.rooms.map(({ id, variant, firstTo, public: listed, problem }) => (
          <li key={id}>
            <div class="person">
              <b>{title(variant)}</b>
              <p class="muted">
                First to {firstTo} · {listed ? 'public' : 'private'} · {id.slice(0, 6)}
              </p>
            </div>
            <a class="button" href={addressOf({ room: id })}>
              Enter
            </a>
            <Act question="Give up this room? Its link will stop working." onAct={() => giveUp(id)}>
              Give up
            </Act>
            {problem && <p class="mistake">{problem} Enter the room to choose another.</p>}
          </li>
        ))}
      </ul>
    </section>
  );
}
