// Who is in the room, and what its host can do about them.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { BOT_LEVELS } from '../../../core/match/bot-levels.ts';
import type { MemberState, RoomState } from '../../../core/match/protocol.ts';
import type { RoomClient } from './client.ts';
import { BanList, ManageMember } from './manage.tsx';

interface Props {
  roomClient: RoomClient;
  room: RoomState;
}

const FIRST_LEVEL = 2;

const paceText = (pace: number): string => `${pace} ${pace === 1 ? 'piece' : 'pieces'} a second`;

function Member({ roomClient, room, member }: Props & { member: MemberState }): JSX.Element {
  const { id, name, role, ready, connected, pace, level, handicap, team, problem, owner } = member;
  const { you } = roomClient.link;
  const [open, setOpen] = useState(false);
  const hosting = room.host === you;
  const notes = [
    id === you && 'you',
    id === room.host && 'host',
    owner && 'owner',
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
      {team && (
        <span class="team" data-team={team.number}>
          Team {team.name}
        </span>
      )}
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
      {problem && <p class="mistake">This board cannot be played. {problem}</p>}
      {hosting && open && <ManageMember {...{ roomClient, room, member }} />}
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
        <button type="button" onClick={() => roomClient.send({ type: 'addBot', level, fill: true })}>
          Fill the seats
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
  const hosting = room.host === roomClient.link.you;
  const bots = room.members.filter(({ pace }) => pace !== null);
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
      {hosting && bots.length > 1 && (
        <div class="row">
          <button type="button" onClick={() => roomClient.send({ type: 'removeBots' })}>
            Remove the bots
          </button>
        </div>
      )}
      <ul class="people">{players}</ul>
      {hosting && players.length < room.settings.seats && <AddBot roomClient={roomClient} />}
      {spectators.length > 0 && <h2>Spectators</h2>}
      {spectators.length > 0 && <ul class="people">{spectators}</ul>}
      <BanList {...{ roomClient, room }} />
    </section>
  );
}
