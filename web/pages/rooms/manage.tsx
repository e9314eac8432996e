// What a host can do about one member, and about those who are banned.
import type { JSX } from 'preact';
import type { Command, MemberState, RoomState } from '../../../core/match/protocol.ts';
import type { RoomClient } from './client.ts';
import { HandicapFields } from './handicap.tsx';

interface Props {
  roomClient: RoomClient;
  room: RoomState;
}

export function ManageMember({ roomClient, room, member }: Props & { member: MemberState }): JSX.Element {
  const { id, role, pace, connected, owner } = member;
  const isOther = id !== roomClient.link.you;
  const isPerson = isOther && pace === null;
  const actions: [offered: boolean, label: string, command: Command][] = [
    [isPerson && connected, 'Make host', { type: 'host', member: id }],
    [isPerson && role === 'player', 'Move to spectators', { type: 'role', role: 'spectator', member: id }],
    [isOther && (!owner || !!roomClient.me?.owner), 'Remove from the room', { type: 'remove', member: id }],
    [isPerson && !owner, 'Ban', { type: 'ban', member: id }],
  ];
  return (
    <div class="manage">
      <div class="row">
        {actions
          .filter(([offered]) => offered)
          .map(([, label, command]) => (
            <button key={label} type="button" onClick={() => roomClient.send(command)}>
              {label}
            </button>
          ))}
      </div>
      {isPerson && !owner && (
        <small class="muted">Someone who is removed may return. A ban lasts until it is lifted.</small>
      )}
      {role === 'player' && <h3 class="caption">Handicap: options for this player only</h3>}
      {role === 'player' && <HandicapFields {...{ roomClient, room, member }} />}
    </div>
  );
}

export function BanList({ roomClient, room }: Props): JSX.Element | null {
  if (room.host !== roomClient.link.you || room.bans.length === 0) return null;
  return (
    <>
      <h2>Banned</h2>
      <ul class="people">
        {room.bans.map(({ id, name }) => (
          <li key={id}>
            <div class="person">
              <bdi>{name}</bdi>
            </div>
            <button
              type="button"
              aria-label={`Unban ${name}`}
              onClick={() => roomClient.send({ type: 'unban', ban: id })}
            >
              Unban
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
