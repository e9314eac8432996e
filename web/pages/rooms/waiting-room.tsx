// A room between matches.

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ROOM_LIMITS, type RoomSettings, type RoomState } from '../../../core/match/protocol.ts';
import { addressOf } from '../../ui/address.ts';
import { describeSeats, useHeaviness } from '../../ui/heaviness.ts';
import { useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { OptionField } from '../../ui/option-field.tsx';
import { useOffers } from '../../ui/picker/offers.ts';
import { VariantPicker } from '../../ui/picker/picker.tsx';
import { Problem } from '../../ui/problem.tsx';
import { withVersus } from '../../ui/with-versus.ts';
import type { RoomClient } from './client.ts';
import { KeepRoom } from './keep-room.tsx';
import { leaveFor } from './leaving.tsx';
import { People } from './people.tsx';
import { LastMatch } from './results.tsx';

interface Props {
  roomClient: RoomClient;
  room: RoomState;
  title: string;
}

const FIELDS = [
  ['firstTo', { label: 'Rounds to win', default: 1, min: 1, max: ROOM_LIMITS.firstTo, step: 1 }],
  ['seats', { label: 'Seats', default: 2, min: 2, max: ROOM_LIMITS.players, step: 1 }],
  ['public', { label: 'List this room publicly', default: false }],
] as const;

function Invitation({ id }: { id: string }): JSX.Element {
  const [copied, setCopied] = useState(false);
  const link = new URL(addressOf({ room: id }), location.href).href;
  return (
    <div class="invitation">
      <input readOnly aria-label="The room's link" value={link} onFocus={(event) => event.currentTarget.select()} />
      {navigator.clipboard && (
        <button
          type="button"
          onClick={() =>
            navigator.clipboard.writeText(link).then(
              () => setCopied(true),
              () => setCopied(false),
            )
          }
        >
          {copied ? 'Copied' : 'Copy link'}
        </button>
      )}
    </div>
  );
}

function NameField({ roomClient, name }: { roomClient: RoomClient; name: string }): JSX.Element {
  const [typed, setTyped] = useState<string>();
  // Once the server has answered, the field shows the name that counts.
  useEffect(() => setTyped(undefined), [name, roomClient.refusals]);
  return (
    <div class="field">
      <label for="room-name">Your name</label>
      <input
        id="room-name"
        type="text"
        autocomplete="nickname"
        value={typed ?? name}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => roomClient.send({ type: 'name', name: event.currentTarget.value.trim().slice(0, 1000) })}
      />
    </div>
  );
}

function Opening({ roomClient, room }: Omit<Props, 'title'>): JSX.Element {
  return (
    <>
      <p role="status">
        <b>The match is about to start.</b> <span class="muted">A heavy game takes a while to open.</span>
      </p>
      {room.host === roomClient.link.you && (
        <button type="button" onClick={() => roomClient.send({ type: 'stop' })}>
          Call it off
        </button>
      )}
    </>
  );
}

function Readiness({ roomClient, room }: Omit<Props, 'title'>): JSX.Element | null {
  const { you } = roomClient.link;
  const me = room.members.find(({ id }) => id === you);
  const players = room.members.filter(({ role, connected }) => role === 'player' && connected);
  const late = players.filter(({ ready }) => !ready).length;
  if (!me) return null;
  const plays = me.role === 'player';
  let hint = 'The match starts when every player is ready.';
  if (me.ready) hint = `Waiting for ${late} more to be ready.`;
  if (late === 0) hint = 'Everyone is ready. The host can start.';
  if (players.every(({ team }) => team && team.number === players[0].team?.number))
    hint = 'Everyone is on the same team. The host can put someone on another, with a handicap.';
  if (players.length < 2)
    hint = `A match needs two. Send the link to a friend, or ${room.host === you ? 'add' : 'have the host add'} a bot.`;
  if (room.match) return <Opening roomClient={roomClient} room={room} />;
  const refusal = room.result?.rounds === 0 ? room.result.problem : null;
  return (
    <>
      <NameField roomClient={roomClient} name={me.name} />
      <div class="go">
        {plays && (
          <button
            type="button"
            class={me.ready ? 'grow' : 'primary'}
            onClick={() => roomClient.send({ type: 'ready', ready: !me.ready, revision: room.revision })}
          >
            {me.ready ? 'Not ready after all' : 'Ready'}
          </button>
        )}
        {room.host === you && players.length >= 2 && late === 0 && !room.match && (
          <button type="button" class="primary" onClick={() => roomClient.send({ type: 'start' })}>
            Start
          </button>
        )}
        <button type="button" onClick={() => roomClient.send({ type: 'role', role: plays ? 'spectator' : 'player' })}>
          {plays ? 'Just watch' : 'Take a seat'}
        </button>
      </div>
      <p class="muted" role="status">
        {hint}
      </p>
      {refusal !== null && <Problem message={`The match did not start. ${refusal}`} />}
    </>
  );
}

function Picker(props: { variant: string; onChange(variant: string): void; actions: JSX.Element }): JSX.Element {
  const offering = useOffers(props.variant);
  const { value: offers, problem } = offering;
  if (offers) return <VariantPicker {...{ offering, offers }} {...props} />;
  return problem ? <Problem message={problem} /> : <p class="muted">Fetching the games…</p>;
}

export function WaitingRoom({ roomClient, room, title }: Props): JSX.Element {
  const { settings, kept } = room;
  const [draft, setDraft] = useState<string>();
  useTitle('Room');
  const tooHeavy = describeSeats(useHeaviness(settings.variant)?.seats ?? Infinity, settings.seats);
  const hosting = room.host === roomClient.link.you;
  const set = (changed: Partial<RoomSettings>): void => roomClient.send({ type: 'settings', settings: changed });
  const { value: versus } = useLoaded(
    async () => ({ of: settings.variant, variant: await withVersus(settings.variant) }),
    [settings.variant],
  );
  const withAttacks = versus?.of === settings.variant ? versus.variant : undefined;
  if (hosting && draft !== undefined) {
    const choose = (): void => {
      set({ variant: draft });
      setDraft(undefined);
    };
    const actions = (
      <button type="button" class="primary" disabled={draft.length > ROOM_LIMITS.variantLength} onClick={choose}>
        Use this game
      </button>
    );
    return (
      <main class="lobby">
        <div class="heading room-choice">
          <h1>The room's game</h1>
          <button type="button" onClick={() => setDraft(undefined)}>
            Cancel
          </button>
        </div>
        <Picker variant={draft} onChange={setDraft} actions={actions} />
      </main>
    );
  }
  return (
    <main class="room">
      <div class="heading">
        <h1>{title}</h1>
        <button type="button" onClick={() => leaveFor(roomClient, addressOf({ screen: 'rooms' }))}>
          Leave
        </button>
      </div>
      <Invitation id={room.id} />
      {kept?.problem && (
        <Problem message={`${kept.problem} Another game stands in until it is back, or ${kept.owner} chooses one.`} />
      )}
      <div class="column">
        <section class="room-card lead" aria-label="You">
          <Readiness roomClient={roomClient} room={room} />
        </section>
        <People roomClient={roomClient} room={room} />
      </div>
      <div class="column">
        <section class="room-card" aria-label="Rules">
          <div class="heading">
            <h2>Rules</h2>
            {hosting && (
              <button type="button" onClick={() => setDraft(settings.variant)}>
                Change the game
              </button>
            )}
          </div>
          <code>{settings.variant.slice(0, 300)}</code>
          {tooHeavy && (
            <p role="status">
              <b>{tooHeavy}</b>
            </p>
          )}
          {withAttacks && <p class="muted">Nobody attacks in this game.</p>}
          {withAttacks && hosting && (
            <button type="button" onClick={() => set({ variant: withAttacks })}>
              Add attacks
            </button>
          )}
          <fieldset disabled={!hosting}>
            {FIELDS.map(([name, option]) => (
              <OptionField
                key={name}
                {...{ option, label: option.label, value: settings[name] }}
                onChange={(value) => set({ [name]: value })}
              />
            ))}
          </fieldset>
        </section>
        {roomClient.lastMatch && <LastMatch {...roomClient.lastMatch} />}
        <KeepRoom {...{ roomClient, room }} />
      </div>
    </main>
  );
}
