// Who is in a room, under which name and in which role, and who hosts it.

import { Refusal } from '../../core/errors.ts';
import { BOT_LEVELS, type Occupant } from '../../core/match/bot-levels.ts';
import {
  type BotChoice,
  type Hello,
  type MemberRole,
  type MemberState,
  ROOM_LIMITS,
} from '../../core/match/protocol.ts';
import { accountKey, digest } from '../store/keys.ts';
import { nameKey } from '../store/names.ts';
import type { Payer } from '../workers/shares.ts';
import type { Connection, Visitor } from './connection.ts';

export interface Member extends Omit<MemberState, 'connected'> {
  /** Digests of the token, and of the browser and the account if they are known. A bot has none. */
  keys: string[];
  visitor: Visitor;
  payer: Payer;
  connection: Connection | undefined;
  droppedAt: number | undefined;
}

/** The token's comes first. */
export function keysOf({ token, browser }: Hello, visitor: Visitor): string[] {
  const keys = [digest(`token ${token}`), browser && digest(`browser ${browser}`), visitor && accountKey(visitor.id)];
  return keys.flatMap((key) => key || []);
}

/** True for two tabs of one browser, and for two devices of one account. */
export function isSamePerson(a: Pick<Member, 'keys'>, b: Pick<Member, 'keys'>): boolean {
  return a.keys.some((key) => b.keys.includes(key));
}

export class Members {
  /** In the order that they came, which is the order of the seats. */
  all: Member[] = [];
  /** Set whenever a person is here. */
  host: Member | undefined;
  private lastId = 0;

  get people(): Member[] {
    return this.all.filter(({ pace }) => pace === null);
  }

  get players(): Member[] {
    return this.all.filter(({ role }) => role === 'player');
  }

  get isFull(): boolean {
    return this.all.length >= ROOM_LIMITS.members;
  }

  find(id: number): Member {
    const member = this.all.find((each) => each.id === id);
    if (!member) throw new Refusal('not-found', { what: 'member' }, 'They are no longer in the room.');
    return member;
  }

  withToken(keys: string[]): Member | undefined {
    return this.all.find((member) => member.keys[0] === keys[0]);
  }

  /** A newcomer watches if the seats are taken. */
  admit({ token, role = 'player' }: Hello, { visitor, address }: Connection, seats: number, name?: string): Member {
    const member = this.add(
      this.unusedName(name ?? `Guest ${this.lastId + 1}`),
      this.players.length < seats ? role : 'spectator',
      { pace: null },
      { address, person: visitor ? `account ${visitor.id}` : token },
    );
    this.host ??= member;
    return member;
  }

  addBot(choice: BotChoice, name?: string): void {
    const taken = new Set(this.all.map(({ name }) => name));
    let number = 1;
    while (taken.has(`Bot ${number}`)) number++;
    const bot =
      'level' in choice ? { level: choice.level, pace: BOT_LEVELS[choice.level - 1].pace } : { pace: choice.pace };
    this.add(name ? this.unusedName(name) : `Bot ${number}`, 'player', bot);
  }

  removeBots(): void {
    this.all = this.people;
  }

  rename(member: Member, name: string): void {
    if (this.hasName(name, member))
      throw new Refusal('duplicate', { what: 'name', name }, `Someone in this room is already called "${name}".`);
    member.name = name;
  }

  /** With a number after it, if someone else here has it. */
  unusedName(name: string, member?: Member): string {
    let unused = name;
    for (let number = 2; this.hasName(unused, member); number++) unused = `${name} (${number})`;
    return unused;
  }

  /** The next host is the player who has been here longest. Those who are away, and spectators, come after. */
  remove(member: Member): void {
    this.all = this.all.filter((each) => each !== member);
    if (member !== this.host) return;
    const rank = ({ role, connection }: Member): number => (role === 'player' ? 0 : 2) + (connection ? 0 : 1);
    this.host = this.people.sort((a, b) => rank(a) - rank(b)).at(0);
  }

  /** Nobody has agreed to what has changed. */
  unready(): void {
    for (const member of this.people) member.ready = false;
  }

  /** `owner` is the account that keeps the room. */
  states(owner?: string): MemberState[] {
    return this.all.map(({ id, name, role, ready, pace, level, handicap, team, problem, connection, visitor }) => ({
      ...{ id, name, role, ready, pace, level, handicap, team, problem },
      connected: pace !== null || connection !== undefined,
      named: visitor?.name ? true : undefined,
      owner: visitor && visitor.id === owner ? true : undefined,
    }));
  }

  private hasName(name: string, except?: Member): boolean {
    const key = nameKey(name);
    return this.all.some((each) => each !== except && nameKey(each.name) === key);
  }

  private add(name: string, role: MemberRole, { pace, level }: Occupant, payer = { address: '', person: '' }): Member {
    if (this.isFull)
      throw new Refusal(
        'over-limit',
        { what: 'members', limit: ROOM_LIMITS.members },
        `This room is full: the limit is ${ROOM_LIMITS.members} players and spectators.`,
      );
    const fresh = { ready: pace !== null, handicap: {}, connection: undefined, droppedAt: undefined };
    const member = { id: ++this.lastId, name, role, pace, level, keys: [], visitor: null, payer, ...fresh };
    this.all.push(member);
    return member;
  }
}
