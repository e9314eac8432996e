// Who is in the room, and what its host can do about them.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { BOT_LEVELS } from '../../../core/match/bot-levels.ts';
import type { MemberState, RoomState } from '../../../core/match/protocol.ts';
import type { Json } from '../../../core/plugin-api.ts';
import { offeredOptions } from '../../../core/stack/offered.ts';
import { labelOf } from '../../ui/format.ts';
import { useLoaded } from '../../ui/loading.ts';
import { OptionField } from '../../ui/option-field.tsx';
import type { RoomClient } from './client.ts';
import { loadPinned } from './code.ts';

interface Props {
  roomClient: RoomClient;
  room: RoomState;
}

const FIRST_LEVEL = 2;

const paceText = (pace: number): string => `${pace} ${pace === 1 ? 'piece' : 'pieces'} a second`;

/** Every option of the room's stack, for one player. */
function HandicapFields({ roomClient, room, member }: Props & { member: MemberState }): JSX.Element {
  const { value: stack } = useLoaded(() => loadPinned(room.stack), [room.stack.hash]);
  const offered = offeredOptions(stack?.entries ?? []);
  const fields = stack?.entries.toReversed().flatMap(({ plugin: { manifest }, options }) =>
    (offered.get(manifest.id) ?? []).flatMap(([name, option]) => {
      if (name === 'seat') return [];
      const { [name]: own, ...others } = member.handicap[manifest.id] ?? {};
      const change = (value: Json): void => {
        const changed = value === options[name] ? others : { ...others, [name]: value };
        roomClient.send({
          type: 'handicap',
          member: member.id,
          handicap: { ...member.handicap, [manifest.id]: changed },
        });
      };
      const label = `${manifest.name}: ${option.label ?? labelOf(name)}`;
      return <OptionField key={label} label={label} option={option} value={own ?? options[name]} onChange={change} />;
    }),
  );
  return <div class="handicap">{fields?.length === 0 ? <p class="muted">This game has no options.</p> : fields}</div>;
}

function Member({ roomClient, room, member }: Props & { member: MemberState }): JSX.Element {
  const { id, name, role, ready, connected, pace, level, handicap } = member;
  const { you } = roomClient.link;
  const [open, setOpen] = useState(false);
  const hosting = room.host === you;
  const notes = [
    id === you && 'you',
    id === room.host && 'host',
    pace !== null && (level === undefined ? paceText(pace) : BOT_LEVELS[level - 1].name),
    ...Object.values(handicap).flatMap((options) =>
      Object.entries(options).map(([option, value]) => `${option} ${JSON.stringify(value).slice(0, 20)}`),
    ),
  ];
  const state = connected ? role === 'player' && (ready ? 'Ready' : 'Not ready') : 'Away';
  return (
    <li>
      <div class="person">
        <bdi>{name}</bdi> <small class="muted">{notes.filter(Boolean).join(' · ')}</small>
      </div>
      {state && (
        <span class="state" data-ready={ready || undefined}>
          {state}
        </span>
      )}
      {hosting && (
        <button type="button" aria-expanded={open} aria-label={`Manage ${name}`} onClick={() => setOpen(!open)}>
          ⋯
        </button>
      )}
      {hosting && open && (
        <div class="manage">
          {role === 'player' && <h3 class="caption">Handicap: options for this player only</h3>}
          {role === 'player' && <HandicapFields {...{ roomClient, room, member }} />}
          <div class="row">
            {id !== you && pace === null && role === 'player' && (
              <button type="button" onClick={() => roomClient.send({ type: 'role', role: 'spectator', member: id })}>
                Move to spectators
              </button>
            )}
            {id !== you && (
              <button type="button" onClick={() => roomClient.send({ type: 'remove', member: id })}>
                Remove from the room
              </button>
            )}
          </div>
        </div>
      )}
    </li>
  );
}

function AddBot({ roomClient }: Pick<Props, 'roomClient'>): JSX.Element {
  const [level, setLevel] = useState(FIRST_LEVEL);
  const { description, pace } = BOT_LEVELS[level - 1];
  return (
    <>
      <div class="row">
        <button type="button" onClick={() => roomClient.send({ type: 'addBot', level })}>
          Add a bot
        </button>
        <select
          aria-label="The bot's level"
          aria-describedby="bot-level"
          value={level}
          onInput={(event) => setLevel(+event.currentTarget.value)}
        >
          {BOT_LEVELS.map(({ name }, index) => (
            <option key={name} value={index + 1}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <small id="bot-level" class="muted">
        {description} {paceText(pace)}.
      </small>
    </>
  );
}

export function People({ roomClient, room }: Props): JSX.Element {
  const [players, spectators] = ['player', 'spectator'].map((role) =>
    room.members
      .filter((member) => member.role === role)
      .map((member) => <Member key={member.id} {...{ roomClient, room, member }} />),
  );
  return (
    <section class="room-card" aria-label="People">
      <div class="heading">
        <h2>Players</h2>
        <span class="muted">
          {players.length} of {room.settings.seats}
        </span>
      </div>
      <ul class="people">{players}</ul>
      {room.host === roomClient.link.you && players.length < room.settings.seats && <AddBot roomClient={roomClient} />}
      {spectators.length > 0 && <h2>Spectators</h2>}
      {spectators.length > 0 && <ul class="people">{spectators}</ul>}
    </section>
  );
}
