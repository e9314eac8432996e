// A room that quick play has opened for one match. It lets in only its pair, has no host, and starts by itself.
import { errorFromData, Refusal } from '../../core/errors.ts';
import { BOT_LEVELS } from '../../core/match/bot-levels.ts';
import type { Hello, RoomState } from '../../core/match/protocol.ts';
import type { Connection } from './connection.ts';
import type { Member } from './members.ts';
import type { Room } from './room.ts';

const ARRIVAL_MS = 15_000;
const NO_SHOW = { code: 'no-show', values: {}, message: 'The match is off, as a player did not turn up.' };

export interface Pair {
  /** Two players' ids, or one beside a bot. */
  players: string[];
  botLevel?: number;
  /** The server keeps ratings. */
  rates: boolean;
}

export interface PairingServices {
  /** True while players who came in by another process cannot reach this one. */
  isCutOff(): boolean;
}

export class Pairing {
  /** Decided as the match starts. */
  rated = false;
  private phase: 'gathering' | 'started' | 'off' = 'gathering';
  /** By player. One who has left stays here. */
  private readonly arrivals = new Map<string, Member>();
  private readonly dueAt: number;

  constructor(
    private readonly room: Room,
    private readonly pair: Pair,
  ) {
    this.dueAt = room.services.now() + ARRIVAL_MS;
  }

  /** Whether its players are still spoken for. Once one has left a match of two, both are free. */
  get isOn(): boolean {
    return this.phase === 'gathering' || this.room.match?.hasLeaver === false;
  }

  get state(): RoomState['pairing'] {
    return { rated: this.rated };
  }

  get isAgainstBot(): boolean {
    return this.pair.botLevel !== undefined;
  }

  /** A seat goes with the identity, so another tab takes it over. `known` has the same token. Throws a `Refusal`. */
  seat(connection: Connection, hello: Hello, known: Member | undefined, name?: string): Member {
    const { members } = this.room;
    const { visitor } = connection;
    if (this.phase === 'off') throw errorFromData(NO_SHOW);
    // While the database is away, nobody has an identity.
    if (!visitor && known) return known;
    if (!visitor || !this.pair.players.includes(visitor.id))
      throw new Refusal('not-allowed', { action: 'join' }, 'This room is for a match that quick play made for others.');
    const seated = this.arrivals.get(visitor.id);
    if (seated && members.all.includes(seated)) return seated;
    const member = members.admit({ ...hello, role: 'player' }, connection, Infinity, visitor.name ?? name);
    this.arrivals.set(visitor.id, member);
    return member;
  }

  tick(): void {
    const { room, pair } = this;
    if (this.rated && room.match && room.services.isCutOff()) {
      this.rated = false;
      room.changed = true;
    }
    if (this.phase !== 'gathering') return;
    const arrived = [...this.arrivals.values()];
    if (room.services.now() > this.dueAt || arrived.some((member) => !room.members.all.includes(member)))
      this.callOff();
    else if (arrived.filter(({ connection }) => connection).length === pair.players.length) this.start();
  }

  private start(): void {
    const { members } = this.room;
    const { botLevel, rates } = this.pair;
    this.phase = 'started';
    if (botLevel !== undefined) members.addBot({ level: botLevel }, `${BOT_LEVELS[botLevel - 1].name} bot`);
    this.rated = rates && members.all.every(({ visitor }) => visitor?.name);
    for (const member of members.all) member.ready = true;
    this.room.start();
    this.room.changed = true;
  }

  private callOff(): void {
    this.phase = 'off';
    for (const member of this.room.members.all) this.room.remove(member, NO_SHOW);
    this.room.changed = true;
  }
}
