// Keeping the room that one is in, and giving it up.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { RoomState } from '../../../core/match/protocol.ts';
import { useAccount } from '../../ui/account/account.ts';
import { NamePrompt } from '../../ui/account/name-prompt.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import type { RoomClient } from './client.ts';
import { AskingButton } from './question.tsx';

export function KeepRoom({ roomClient, room }: { roomClient: RoomClient; room: RoomState }): JSX.Element | null {
  const { me } = roomClient;
  const hosting = me?.id === room.host;
  const [naming, setNaming] = useState(false);
  const { player } = useAccount();
  const keep = (): void => {
    setNaming(false);
    // The room knows a member by the cookie that they connected with.
    if (!me?.named) roomClient.link.reconnect();
    roomClient.send({ type: 'keep', keep: true });
  };
  if (!room.kept && !hosting) return null;
  return (
    <section class="room-card" aria-label="Keeping the room">
      {!room.kept && (
        <>
          <p class="muted">This room closes an hour after everyone has left. Keep it, and its link and rules last.</p>
          <div class="row">
            <button type="button" onClick={() => (player?.name ? keep() : setNaming(true))}>
              Keep this room
            </button>
          </div>
        </>
      )}
      {room.kept && me?.owner && (
        <>
          <p>
            <b>You keep this room.</b>{' '}
            <span class="muted">Its link and rules last, and it is listed for you under Rooms.</span>
          </p>
          <div class="row">
            {!hosting && (
              <button type="button" onClick={() => roomClient.send({ type: 'host', member: me.id })}>
                Host it again
              </button>
            )}
            <AskingButton
              label="Stop keeping it"
              title="Stop keeping this room?"
              text="Its link will stop working an hour after everyone has left."
              closer="Keep it"
              onYes={() => roomClient.send({ type: 'keep', keep: false })}
            />
          </div>
        </>
      )}
      {room.kept && !me?.owner && (
        <p class="muted">
          <bdi>{room.kept.owner}</bdi> keeps this room, so its link lasts.
          {hosting && ' What you change holds until everyone has left.'}
        </p>
      )}
      {naming && (
        <Dialog title="Choose a name" class="name-dialog" onClose={() => setNaming(false)}>
          <NamePrompt reason="A kept room belongs to a name, by which you find it again." onDone={keep} />
        </Dialog>
      )}
    </section>
  );
}
