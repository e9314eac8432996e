// A room: its members' commands, and the match that they lead to.
import { type ErrorData, errorToData, isExpected, Refusal } from '../../core/errors.ts';
import {
  type Command,
  type Hello,
  type MatchResult,
  type MemberRole,
  type Play,
  ROOM_LIMITS,
  type RoomListing,
  type RoomSettings,
  type RoomState,
  type ServerMessage,
} from '../../core/match/protocol.ts';
import { pin, stackForSeat } from '../../core/match/stacks.ts';
import type { Stack, Stackable } from '../../core/stack/resolve.ts';
import { checkName } from '../store/names.ts';
import type { Connection } from './connection.ts';
import { Match, type MatchServices } from './match.ts';
import { type Member, Members } from './members.ts';

/** How long a new room waits for its first member. */
const UNCLAIMED_MS = 60_000;

export interface RoomServices extends MatchServices {
  /** Throws a `Refusal`. */
  resolve(variant: string): Stack<Stackable>;
}

export class Room {
  readonly members = new Members();
  match: Match | undefined;
  private stack: Stack<Stackable>;
  private result: MatchResult | null = null;
  private changed = false;
  private waitsUntil: number;

  constructor(
    readonly id: string,
    private settings: RoomSettings,
    private readonly services: RoomServices,
    private readonly onListing: (listing: RoomListing) => void,
  ) {
    this.stack = services.resolve(settings.variant);
    this.waitsUntil = services.now() + UNCLAIMED_MS;
  }

  get listing(): RoomListing {
    const { all, players, host } = this.members;
    const counts = { players: players.length, spectators: all.length - players.length };
    return { id: this.id, ...this.settings, host: host?.name ?? null, ...counts, playing: this.match !== undefined };
  }

  get deserted(): boolean {
    return !this.members.host && !this.match && this.services.now() >= this.waitsUntil;
  }

  /** Throws a `Refusal`. A member's new connection replaces the old one, which may be half open. */
  join(connection: Connection, hello: Hello): Member {
    const member = this.members.admit(hello, connection, this.settings.seats);
    member.connection?.dismiss({ code: 'replaced', values: {}, message: 'You have opened this room somewhere else.' });
    member.connection = connection;
    member.droppedAt = undefined;
    connection.onClose = () => this.drop(member);
    this.waitsUntil = 0;
    this.changed = true;
    connection.say({ type: 'welcome', you: member.id, now: this.services.now() });
    connection.say({ type: 'room', room: this.state() });
    this.match?.attach(member);
    return member;
  }

  hear(member: Member, message: Command | Play): void {
    if (message.type === 'play') {
      this.match?.play(member, message);
      return;
    }
    try {
      this.obey(member, message);
      this.changed = true;
      if (['ready', 'role', 'leave', 'remove'].includes(message.type)) this.startIfReady();
    } catch (error) {
      if (!isExpected(error)) throw error;
      member.connection?.say({ type: 'refused', ...errorToData(error) });
    }
  }

  tick(): void {
    const now = this.services.now();
    for (const member of this.members.all)
      if (member.droppedAt !== undefined && now - member.droppedAt > ROOM_LIMITS.returnMs) this.remove(member);
    this.match?.tick();
    // However many changes there were, the members are told once.
    if (!this.changed) return;
    this.changed = false;
    const text = JSON.stringify({ type: 'room', room: this.state() } satisfies ServerMessage);
    for (const { connection } of this.members.all) connection?.send(text);
    this.onListing(this.listing);
  }

  private state(): RoomState {
    const { id, settings, members, result } = this;
    const match = this.match?.state ?? null;
    return {
      id,
      settings,
      stack: pin(this.stack),
      host: members.host?.id ?? 0,
      members: members.states(),
      match,
      result,
    };
  }

  private obey(member: Member, command: Command): void {
    const { members } = this;
    if (command.type === 'ready') member.ready = command.ready && member.role === 'player' && !this.match;
    else if (command.type === 'name') member.name = checkName(command.name);
    else if (command.type === 'leave')
      this.remove(member, { code: 'left', values: {}, message: 'You have left the room.' });
    else if (command.type === 'role' && (command.member ?? member.id) === member.id) this.cast(member, command.role);
    else if (member !== members.host)
      throw new Refusal('not-allowed', { action: command.type }, "Only the room's host can do that.");
    else if (command.type === 'stop') this.match?.stop('The host stopped the match.');
    else if (command.type === 'remove') {
      const target = members.find(command.member);
      if (target === member)
        throw new Refusal('not-allowed', { action: command.type }, 'To go yourself, leave the room.');
      members.bar(target);
      this.remove(target, { code: 'removed', values: {}, message: 'The host has removed you from this room.' });
    } else if (this.match)
      throw new Refusal('not-now', { action: command.type }, 'That has to wait until the match is over.');
    else if (command.type === 'role') this.cast(members.find(command.member ?? member.id), command.role);
    else if (command.type === 'settings') this.configure({ ...this.settings, ...command.settings }, command.settings);
    else if (command.type === 'start') this.start(member);
    else if (command.type === 'addBot') {
      this.needSeat();
      members.addBot(command);
    } else {
      const target = members.find(command.member);
      stackForSeat(this.stack, Math.max(0, members.players.indexOf(target)), command.handicap);
      target.handicap = command.handicap;
      members.unready();
    }
  }

  private needSeat(): void {
    if (this.members.players.length >= this.settings.seats)
      throw new Refusal(
        'over-limit',
        { what: 'seats', limit: this.settings.seats },
        `All ${this.settings.seats} seats are taken.`,
      );
  }

  private cast(member: Member, role: MemberRole): void {
    if (member.role === role) return;
    if (member.pace !== null)
      throw new Refusal('not-allowed', { action: 'watch' }, 'A bot cannot watch. Remove it instead.');
    if (role === 'player') this.needSeat();
    member.role = role;
    member.ready = false;
    if (this.match?.forfeit(member)) this.match.attach(member);
  }

  private configure(settings: RoomSettings, given: Partial<RoomSettings>): void {
    const { members } = this;
    if (settings.seats < members.players.length)
      throw new Refusal(
        'wrong-value',
        { field: 'seats', min: members.players.length },
        `There are ${members.players.length} players, so there must be at least as many seats.`,
      );
    // Naming the same variant again takes up any edit to its plugins.
    if (given.variant !== undefined) this.stack = this.services.resolve(given.variant);
    if (given.variant !== undefined || given.firstTo !== undefined) members.unready();
    this.settings = settings;
    for (const member of members.all) {
      try {
        stackForSeat(this.stack, 0, member.handicap);
      } catch {
        member.handicap = {};
      }
    }
  }

  /** A player whose connection has dropped sits the match out. */
  private get present(): Member[] {
    return this.members.players.filter(({ connection, pace }) => connection || pace !== null);
  }

  private startIfReady(): void {
    const { present } = this;
    const wanted = present.some(({ pace }) => pace === null) && present.every(({ ready }) => ready);
    if (wanted && present.length >= 2 && !this.match) this.start();
  }

  private start(by?: Member): void {
    const players = this.present;
    if (players.length < 2)
      throw new Refusal('too-few-players', {}, 'A match needs two players. Invite someone, or add a bot.');
    const late = players.find((member) => !member.ready && member !== by);
    if (late) throw new Refusal('not-ready', { name: late.name }, `${late.name} is not ready.`);
    this.match = new Match(this.services, {
      stack: this.stack,
      firstTo: this.settings.firstTo,
      listed: this.settings.public,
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

  private drop(member: Member): void {
    member.connection = undefined;
    member.droppedAt = this.services.now();
    member.ready = false;
    this.match?.detach(member);
    this.changed = true;
  }

  private remove(member: Member, why?: ErrorData): void {
    if (why) member.connection?.dismiss(why);
    this.members.remove(member);
    this.match?.forfeit(member);
    if (!this.members.host) this.match?.stop('Everyone left the room.');
    this.changed = true;
  }
}
