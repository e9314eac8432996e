// Who is in a room, and in which role.

import { Refusal } from '../../core/errors.ts';
import { BOT_LEVELS, type Occupant } from '../../core/match/bot-levels.ts';
import {
  type BotChoice,
  type Hello,
  type MemberRole,
  type MemberState,
  ROOM_LIMITS,
} from '../../core/match/protocol.ts';
import { checkName } from '../store/names.ts';
import type { Payer } from '../workers/shares.ts';
import type { Connection } from './connection.ts';

export interface Member extends Omit<MemberState, 'connected'> {
  /** The token, and the account if there is one. A bot has neither. */
  keys: string[];
  payer: Payer;
  connection: Connection | undefined;
  droppedAt: number | undefined;
}

const REMEMBERED_KEYS = 1000;

export class Members {
  /** In the order that they came, which is the order of the seats. */
  all: Member[] = [];
  private lastId = 0;
  private barred: string[] = [];

  get people(): Member[] {
    return this.all.filter(({ pace }) => pace === null);
  }

  get players(): Member[] {
    return this.all.filter(({ role }) => role === 'player');
  }

  /** Whoever has been here longest. */
  get host(): Member | undefined {
    return this.all.find(({ pace }) => pace === null);
  }

  find(id: number): Member {
    const member = this.all.find((each) => each.id === id);
    if (!member) throw new Refusal('not-found', { what: 'member' }, 'They are no longer in the room.');
    return member;
  }

  /** The member that the token names, or a new one, who watches if the seats are taken. */
  admit({ token, name, role = 'player' }: Hello, { visitor, address }: Connection, seats: number): Member {
    const keys = visitor ? [token, `account ${visitor.id}`] : [token];
    if (keys.some((key) => this.barred.includes(key)))
      throw new Refusal('removed', {}, 'The host has removed you from this room.');
    const known = this.all.find((member) => member.keys[0] === token);
    if (known) return known;
    const given = name === undefined ? visitor?.name : checkName(name);
    return this.add(
      given ?? `Guest ${this.lastId + 1}`,
      this.players.length < seats ? role : 'spectator',
      { pace: null },
      keys,
      address,
    );
  }

  addBot(choice: BotChoice): void {
    const taken = new Set(this.all.map(({ name }) => name));
    let number = 1;
    while (taken.has(`Bot ${number}`)) number++;
    const bot =
      'level' in choice ? { level: choice.level, pace: BOT_LEVELS[choice.level - 1].pace } : { pace: choice.pace };
    this.add(`Bot ${number}`, 'player', bot, []);
  }

  remove(member: Member): void {
    this.all = this.all.filter((each) => each !== member);
  }

  bar({ keys }: Member): void {
    this.barred = [...this.barred, ...keys].slice(-REMEMBERED_KEYS);
  }

  /** Nobody has agreed to what has changed. */
  unready(): void {
    for (const member of this.people) member.ready = false;
  }

  states(): MemberState[] {
    return this.all.map(({ id, name, role, ready, pace, level, handicap, connection }) => {
      return { id, name, role, ready, pace, level, handicap, connected: pace !== null || connection !== undefined };
    });
  }

  private add(name: string, role: MemberRole, { pace, level }: Occupant, keys: string[], address = ''): Member {
    if (this.all.length >= ROOM_LIMITS.members)
      throw new Refusal(
        'over-limit',
        { what: 'members', limit: ROOM_LIMITS.members },
        `This room is full: the limit is ${ROOM_LIMITS.members} players and spectators.`,
      );
    const fresh = { ready: pace !== null, handicap: {}, connection: undefined, droppedAt: undefined };
    const member = {
      id: ++this.lastId,
      name,
      role,
      pace,
      level,
      keys,
      payer: { address, person: keys.at(-1) ?? '' },
      ...fresh,
    };
    this.all.push(member);
    return member;
  }
}
