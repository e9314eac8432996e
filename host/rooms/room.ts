// A room: its members as they come and go, and the match that they lead to.
import { type ErrorData, errorFromData, errorToData, isExpected, Refusal } from '../../core/errors.ts';
import type { ChatRequest } from '../../core/match/chat.ts';
import {
  type Command,
  type Follow,
  type Hello,
  type MatchResult,
  type Play,
  ROOM_LIMITS,
  type RoomListing,
  type RoomSettings,
  type RoomState,
} from '../../core/match/protocol.ts';
import { pin } from '../../core/match/stacks.ts';
import { Bans } from './bans.ts';
import { Chat, type ChatServices } from './chat/chat.ts';
import { BANNED, obey } from './commands.ts';
import type { Connection } from './connection.ts';
import type { Keeping } from './keeping.ts';
import { Match, type MatchServices } from './match.ts';
import { keysOf, type Member, Members } from './members.ts';
import type { FirstName, NameServices } from './names.ts';
import type { Pairing, PairingServices } from './pairing.ts';
import { type PreviewServices, Previews } from './previews.ts';
import { RoomRules, type RulesServices } from './room-rules.ts';
import { StateFeed } from './state-feed.ts';

/** How long an empty room stays in memory. A kept one comes back from the database, with its owner's rules. */
const EMPTY_MS = { plain: 3_600_000, kept: 10_000, paired: 60_000 };
const MAY_START = new Set<Command['type']>(['ready', 'role', 'leave', 'remove', 'ban']);

export interface RoomServices extends MatchServices, RulesServices, NameServices, PairingServices, PreviewServices {
  /** Left out, the rooms have no chat. */
  chat?: ChatServices;
  /** Each rejects with a `Refusal`. */
  kept: Record<'keep' | 'release', (room: Room, member: Member) => Promise<void>>;
}

export class Room {
  readonly members = new Members();
  readonly bans = new Bans();
  readonly rules: RoomRules;
  readonly previews: Previews;
  match: Match | undefined;
  /** Set while a player keeps the room. */
  keeping: Keeping | undefined;
  /** Set if quick play has opened the room. */
  pairing: Pairing | undefined;
  /** When a person was last here, or else when it was opened. */
  usedAt: number;
  /** The members are told at the next tick. */
  changed = false;
  private readonly chat: Chat;
  private readonly feed = new StateFeed();
  private result: MatchResult | null = null;

  constructor(
    readonly id: string,
    settings: RoomSettings,
    readonly services: RoomServices,
    private readonly onListing: (listing: RoomListing) => void,
  ) {
    this.rules = new RoomRules(settings, services, this.members);
    this.previews = new Previews(services, this.members, () => {
      this.changed = true;
    });
    this.chat = new Chat(services.chat, services.now);
    this.usedAt = services.now();
  }

  get listing(): RoomListing {
    const { all, players, host } = this.members;
    const counts = { players: players.length, spectators: all.length - players.length };
    const playing = this.pairing?.isOn ?? this.match !== undefined;
    const hostName = host && !this.pairing ? host.name : null;
    return { id: this.id, ...this.rules.settings, host: hostName, ...counts, playing };
  }

  /** Closing it would cut nothing short. */
  get idle(): boolean {
    return !this.members.host && !this.match && !this.keeping?.unsaved && !this.pairing?.isOn;
  }

  get deserted(): boolean {
    if (!this.idle) return false;
    const kind = this.keeping ? 'kept' : this.pairing ? 'paired' : 'plain';
    return this.services.now() - this.usedAt >= EMPTY_MS[kind];
  }

  isOwner({ visitor }: Pick<Member, 'visitor'>): boolean {
    return visitor !== null && visitor.id === this.keeping?.owner.id;
  }

  /** Throws a `Refusal`. A member's new connection replaces the old one, which may be half open. */
  join(connection: Connection, hello: Hello, { name, refusal }: FirstName): Member {
    const { members } = this;
    const { visitor } = connection;
    const keys = keysOf(hello, visitor);
    const known = members.withToken(keys);
    if (!known && !this.isOwner(connection) && this.bans.covers(keys)) throw errorFromData(BANNED);
    const member =
      this.pairing?.seat(connection, hello, known, name) ??
      known ??
      members.admit(hello, connection, this.rules.settings.seats, name);
    // They have taken or recovered a name since their last connection.
    if (known && name && visitor?.name && visitor.name !== known.visitor?.name)
      member.name = members.unusedName(name, member);
    const ownerWasHere = members.all.some((each) => this.isOwner(each));
    member.connection?.dismiss({ code: 'replaced', values: {}, message: 'You have opened this room somewhere else.' });
    // While the database is away nobody is known, which is no reason to forget who this is.
    if (visitor || !member.visitor) Object.assign(member, { visitor, keys });
    member.connection = connection;
    member.droppedAt = undefined;
    if (this.isOwner(member) && !(ownerWasHere && members.host?.connection)) members.host = member;
    connection.onClose = () => this.drop(member);
    this.changed = true;
    connection.say({ type: 'welcome', you: member.id, now: this.services.now() });
    this.chat.join(member, connection, hello);
    this.feed.add(connection, this.state(), hello.changes);
    if (refusal && !known) connection.say({ type: 'refused', ...errorToData(refusal) });
    this.match?.attach(member);
    return member;
  }

  /** Gives a promise if the command has to wait for something. */
  hear(member: Member, message: Command | Play | Follow | ChatRequest): void | Promise<void> {
    if (message.type === 'follow') return this.match?.follow(member, message.seat);
    if (message.type === 'play') return this.match?.play(member, message);
    if (message.type === 'say' || message.type === 'report') return this.chat.hear(member, message);
    const finish = (): void => {
      this.changed = true;
      if (MAY_START.has(message.type)) this.startIfReady();
    };
    const refuse = (error: unknown): void => {
      if (!isExpected(error)) throw error;
      member.connection?.say({ type: 'refused', ...errorToData(error) });
    };
    try {
      const pending = obey(this, member, message);
      return pending ? pending.then(finish).catch(refuse) : finish();
    } catch (error) {
      refuse(error);
    }
  }

  tick(now: number): void {
    if (this.members.host) this.usedAt = now;
    for (const member of this.members.all)
      if (member.droppedAt !== undefined && now - member.droppedAt > ROOM_LIMITS.returnMs) this.remove(member);
    this.pairing?.tick();
    this.match?.tick(now);
    this.chat.tick(now);
    // However many changes there were, the members are told once.
    this.feed.tell(now, this.changed ? this.state() : undefined);
    if (!this.changed) return;
    this.changed = false;
    if (!this.match && !this.pairing) this.previews.update(this.rules.stack, this.rules.revision);
    this.onListing(this.listing);
  }

  start(by?: Member): void {
    const players = this.present;
    if (players.length < 2)
      throw new Refusal('too-few-players', {}, 'A match needs two players. Invite someone, or add a bot.');
    const late = players.find((member) => !member.ready && member !== by);
    if (late) throw new Refusal('not-ready', { name: late.name }, `${late.name} is not ready.`);
    const { stack, settings } = this.rules;
    this.match = new Match(this.services, {
      stack,
      firstTo: settings.firstTo,
      listed: this.pairing ? !this.pairing.isAgainstBot : settings.public,
      ratedIn: () => (this.pairing?.rated ? settings.variant : undefined),
      players,
      audience: this.members,
      payer: (this.members.host ?? players[0]).payer,
      onChange: () => {
        this.changed = true;
      },
      onEnd: (result) => {
        this.match = undefined;
        this.result = result;
        this.changed = true;
      },
    });
    this.result = null;
    this.members.unready();
  }

  remove(member: Member, why?: ErrorData): void {
    const { members } = this;
    const wasHost = member === members.host;
    if (why) member.connection?.dismiss(why);
    members.remove(member);
    if (wasHost) members.host = members.all.find((each) => this.isOwner(each)) ?? members.host;
    this.match?.forfeit(member);
    // In quick play, whoever left first has lost, however soon the other follows.
    if (!members.host && !this.pairing) this.match?.stop('Everyone left the room.');
    this.changed = true;
  }

  private state(): RoomState {
    const { id, rules, members, result, keeping } = this;
    return {
      id,
      settings: rules.settings,
      stack: pin(rules.stack),
      revision: rules.revision,
      host: this.pairing ? 0 : (members.host?.id ?? 0),
      members: members.states(keeping?.owner.id),
      bans: this.bans.states,
      kept: keeping?.state ?? null,
      pairing: this.pairing?.state,
      match: this.match?.state ?? null,
      result,
    };
  }

  /** A player whose connection has dropped sits the match out. */
  private get present(): Member[] {
    return this.members.players.filter(({ connection, pace }) => connection || pace !== null);
  }

  private startIfReady(): void {
    const { present } = this;
    const wanted = present.some(({ pace }) => pace === null) && present.every(({ ready }) => ready);
    if (wanted && present.length >= 2 && !this.match && !this.pairing) this.start();
  }

  private drop(member: Member): void {
    this.match?.follow(member, null);
    member.connection = undefined;
    member.droppedAt = this.services.now();
    member.ready = false;
    this.match?.detach(member);
    this.changed = true;
  }
}
