// What a member can ask of a room, and who may ask it.
import { Refusal } from '../../core/errors.ts';
import type { Command, MemberRole } from '../../core/match/protocol.ts';
import { checkName } from '../store/names.ts';
import { isSamePerson, type Member } from './members.ts';
import { refusalOfName } from './names.ts';
import type { Room } from './room.ts';

type Of<Type extends Command['type']> = Extract<Command, { type: Type }>;

export const BANNED = { code: 'removed', values: { banned: true }, message: 'You are banned from this room.' };
const REMOVED = { code: 'removed', values: {}, message: 'The host has removed you from this room.' };
const LEFT = { code: 'left', values: {}, message: 'You have left the room.' };

function refuseIfPaired({ pairing }: Room, action: string): void {
  if (pairing) throw new Refusal('not-allowed', { action }, 'In quick play nobody can change the room or its players.');
}

function needHost(room: Room, member: Member, action: string): void {
  refuseIfPaired(room, action);
  if (member !== room.members.host) throw new Refusal('not-allowed', { action }, "Only the room's host can do that.");
}

function needHostBetweenMatches(room: Room, member: Member, action: string): void {
  needHost(room, member, action);
  if (room.match) throw new Refusal('not-now', { action }, 'That has to wait until the match is over.');
}

function setReady(room: Room, member: Member, { ready, revision }: Of<'ready'>): void {
  if (ready && revision !== undefined && revision !== room.rules.revision)
    throw new Refusal('rules-changed', {}, 'The rules have just changed. Look at them, and then get ready.');
  member.ready = ready && member.role === 'player' && !room.match;
}

function changeSettings(room: Room, member: Member, { type, settings }: Of<'settings'>): void | Promise<void> {
  const change = (): void => {
    needHostBetweenMatches(room, member, type);
    room.rules.change(settings);
    if (room.isOwner(member)) room.keeping?.noteSettings(settings);
  };
  needHost(room, member, type);
  return room.services.prepare?.(settings.variant ?? '')?.then(change) ?? change();
}

async function rename(room: Room, member: Member, given: string): Promise<void> {
  const name = checkName(given);
  const refusal = await refusalOfName(name, member.visitor, room.services);
  if (refusal) throw refusal;
  room.members.rename(member, name);
}

function giveUp({ match }: Room, member: Member): void {
  if (match?.forfeit(member)) match.attach(member);
}

function setRole(room: Room, member: Member, role: MemberRole): void {
  if (member.role === role) return;
  if (member.pace !== null)
    throw new Refusal('not-allowed', { action: 'watch' }, 'A bot cannot watch. Remove it instead.');
  if (role === 'player') room.rules.needSeat();
  member.role = role;
  member.ready = false;
  giveUp(room, member);
}

async function setHandicap(room: Room, host: Member, { member, handicap }: Of<'handicap'>): Promise<void> {
  const { members, rules, previews } = room;
  const { stack } = rules;
  needHostBetweenMatches(room, host, 'handicap');
  await previews.checkHandicap(stack, Math.max(0, members.players.indexOf(members.find(member))), handicap, host.payer);
  // The room went on while the board was opened.
  needHostBetweenMatches(room, host, 'handicap');
  if (rules.stack !== stack)
    throw new Refusal('rules-changed', {}, 'The game has just changed. Set the handicap again.');
  rules.setHandicap(members.find(member), handicap);
}

function addBots({ members, rules }: Room, command: Of<'addBot'>): void {
  rules.needSeat();
  do members.addBot(command);
  while (command.fill && !members.isFull && members.players.length < rules.settings.seats);
}

function handOn(room: Room, member: Member, heir: Member): void {
  if (!room.isOwner(member)) needHost(room, member, 'host');
  if (heir.pace !== null) throw new Refusal('not-allowed', { action: 'host' }, 'A bot cannot host a room.');
  if (!heir.connection) throw new Refusal('not-now', { action: 'host' }, `${heir.name} is away.`);
  room.members.host = heir;
}

function findOther(room: Room, host: Member, { type: action, member }: Of<'remove' | 'ban'>): Member {
  needHost(room, host, action);
  const target = room.members.find(member);
  if (target === host) throw new Refusal('not-allowed', { action }, 'To go yourself, leave the room.');
  if (room.isOwner(target) && !room.isOwner(host))
    throw new Refusal('not-allowed', { action }, `${target.name} owns this room.`);
  return target;
}

function ban(room: Room, host: Member, target: Member): void {
  if (target.pace !== null)
    throw new Refusal('not-allowed', { action: 'ban' }, 'A bot cannot be banned. Remove it instead.');
  if (isSamePerson(host, target))
    throw new Refusal('not-allowed', { action: 'ban' }, `${target.name} is you, somewhere else. Remove them instead.`);
  room.bans.add(target, room.isOwner(host));
  for (const member of room.members.people)
    if (isSamePerson(member, target) && !room.isOwner(member)) room.remove(member, BANNED);
  room.keeping?.noteBans(room.bans.owners);
}

/** Throws a `Refusal`, or gives a promise that does. */
export function obey(room: Room, member: Member, command: Command): void | Promise<void> {
  const { members } = room;
  if (['ready', 'name', 'role'].includes(command.type)) refuseIfPaired(room, command.type);
  switch (command.type) {
    case 'ready':
      return setReady(room, member, command);
    case 'name':
      return rename(room, member, command.name);
    case 'giveUp':
      return giveUp(room, member);
    case 'leave':
      return room.remove(member, LEFT);
    case 'role':
      if ((command.member ?? member.id) === member.id) return setRole(room, member, command.role);
      needHostBetweenMatches(room, member, command.type);
      return setRole(room, members.find(command.member ?? member.id), command.role);
    case 'host':
      return handOn(room, member, members.find(command.member));
    case 'remove':
      return room.remove(findOther(room, member, command), REMOVED);
    case 'ban':
      return ban(room, member, findOther(room, member, command));
    case 'unban':
      needHost(room, member, command.type);
      room.bans.lift(command.ban, room.isOwner(member));
      return room.keeping?.noteBans(room.bans.owners);
    case 'keep':
      if (!command.keep) return room.services.kept.release(room, member);
      needHost(room, member, command.type);
      return room.services.kept.keep(room, member);
    case 'stop':
      needHost(room, member, command.type);
      return room.match?.stop('The host stopped the match.');
    case 'start':
      needHostBetweenMatches(room, member, command.type);
      return room.start(member);
    case 'settings':
      return changeSettings(room, member, command);
    case 'handicap':
      return setHandicap(room, member, command);
    case 'addBot':
      needHostBetweenMatches(room, member, command.type);
      return addBots(room, command);
    case 'removeBots':
      needHostBetweenMatches(room, member, command.type);
      return members.removeBots();
  }
}
