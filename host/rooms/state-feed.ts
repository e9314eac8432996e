// Keeps a room's members told of its state. A large room's is sent as changes, or else less often.
import type { RoomState, ServerMessage } from '../../core/match/protocol.ts';
import { roomChangeOf } from '../../core/match/room-change.ts';
import type { Connection } from './connection.ts';
import { CROWD_RATES, isCrowd, Pacer } from './traffic.ts';

/** Enough that a match's result does not wait behind the end of its last round. */
const BURST_BYTES = 12_000;

interface Version {
  /** A copy, as the room goes on changing what its state was made of. */
  state: RoomState;
  text: string;
  isLarge: boolean;
  /** The message that leads here from each earlier version. Most members have the same one. */
  changes: WeakMap<Version, string>;
}

function versionOf(room: RoomState): Version {
  const text = JSON.stringify({ type: 'room', room } satisfies ServerMessage);
  const players = room.members.filter(({ role }) => role === 'player');
  const isLarge = [players, room.match?.seats, room.result?.players].some((list) => isCrowd(list?.length ?? 0));
  return { state: JSON.parse(text).room, text, isLarge, changes: new WeakMap() };
}

function changeText(from: Version, to: Version): string {
  let text = to.changes.get(from);
  if (text === undefined) {
    const change = roomChangeOf(from.state, to.state);
    text = change ? JSON.stringify({ type: 'roomChange', ...change } satisfies ServerMessage) : to.text;
    to.changes.set(from, text);
  }
  return text;
}

export class StateFeed {
  private readonly readers = new Map<Connection, { has: Version; takesChanges: boolean; pacer: Pacer }>();
  /** Set while a reader has yet to be sent it. */
  private latest: Version | undefined;

  /** Sends the whole state at once, and keeps the connection told for as long as it is open. */
  add(connection: Connection, state: RoomState, takesChanges = false): void {
    const has = versionOf(state);
    this.readers.set(connection, { has, takesChanges, pacer: new Pacer(CROWD_RATES.state / 1000, BURST_BYTES) });
    if (this.latest) this.latest = has;
    connection.send(has.text);
  }

  /** Call it at every tick, with the state if that has changed. */
  tell(now: number, state?: RoomState): void {
    const latest = state ? versionOf(state) : this.latest;
    if (!latest) return;
    this.latest = undefined;
    for (const [connection, reader] of this.readers) {
      const { has, takesChanges, pacer } = reader;
      if (!connection.open) this.readers.delete(connection);
      else if (has === latest || (latest.isLarge && has.text === latest.text)) reader.has = latest;
      else if (latest.isLarge && !pacer.isFree(now)) this.latest = latest;
      else {
        const text = latest.isLarge && takesChanges ? changeText(has, latest) : latest.text;
        if (latest.isLarge) pacer.pay(text, now);
        reader.has = latest;
        connection.send(text);
      }
    }
  }
}
