// How a large room's state has changed, for a client that would rather not be sent all of it again.
import type { MemberState, RoomState } from './protocol.ts';

export interface RoomChange {
  /** The parts that differ, each in full. */
  parts: Partial<Omit<RoomState, 'members'>>;
  /** What differs in each, or all of one who is new. New members go last. */
  members: (Partial<MemberState> & Pick<MemberState, 'id'>)[];
  /** The ids of the members who have left. */
  gone: number[];
}

const isAlike = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

function differing<T extends object>(before: T | undefined, after: T): Partial<T> {
  const entries = Object.entries(after).filter(([key, value]) => !isAlike(before?.[key as keyof T], value));
  return Object.fromEntries(entries) as Partial<T>;
}

export function applyRoomChange(before: RoomState, { parts, members, gone }: RoomChange): RoomState {
  const byId = new Map(before.members.map((member) => [member.id, member]));
  for (const id of gone) byId.delete(id);
  for (const change of members) byId.set(change.id, { ...byId.get(change.id), ...change } as MemberState);
  return { ...before, ...parts, members: [...byId.values()] };
}

/** Undefined if no change can say it, as when the members are in another order, or one has lost a field. */
export function roomChangeOf(before: RoomState, after: RoomState): RoomChange | undefined {
  const known = new Map(before.members.map((member) => [member.id, member]));
  const staying = new Set(after.members.map(({ id }) => id));
  const { members: _, ...parts } = differing(before, after);
  const members = after.members.flatMap((member) => {
    const changed = differing(known.get(member.id), member);
    return Object.keys(changed).length > 0 ? { id: member.id, ...changed } : [];
  });
  const change = { parts, members, gone: [...known.keys()].filter((id) => !staying.has(id)) };
  const made = applyRoomChange(before, change);
  const keysOf = (room: RoomState): unknown => room.members.map((member) => [member.id, Object.keys(member).length]);
  return isAlike(keysOf(made), keysOf(after)) && Object.keys(made).length === Object.keys(after).length
    ? change
    : undefined;
}
