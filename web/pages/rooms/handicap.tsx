import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Handicap, MemberState, RoomState } from '../../../core/match/protocol.ts';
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
  member: MemberState;
}

/** Every option of the room's stack, for one player. */
export function HandicapFields({ roomClient, room, member }: Props): JSX.Element {
  const { value: stack } = useLoaded(() => loadPinned(room.stack), [room.stack.hash]);
  /** What was last sent. The server takes a moment to try it, and the next change must build on it. */
  const [sent, setSent] = useState<Handicap>();
  useEffect(() => setSent(undefined), [roomClient.refusals, room.stack.hash]);
  const handicap = sent ?? member.handicap;
  const offered = offeredOptions(stack?.entries ?? []);
  const fields = stack?.entries.toReversed().flatMap(({ plugin: { manifest }, options }) =>
    (offered.get(manifest.id) ?? []).flatMap(([name, option]) => {
      if (name === 'seat') return [];
      const { [name]: own, ...others } = handicap[manifest.id] ?? {};
      const change = (value: Json): void => {
        const changed = { ...handicap, [manifest.id]: value === options[name] ? others : { ...others, [name]: value } };
        setSent(changed);
        roomClient.send({ type: 'handicap', member: member.id, handicap: changed });
      };
      const label = `${manifest.name}: ${option.label ?? labelOf(name)}`;
      return <OptionField key={label} label={label} option={option} value={own ?? options[name]} onChange={change} />;
    }),
  );
  return <div class="handicap">{fields?.length === 0 ? <p class="muted">This game has no options.</p> : fields}</div>;
}
