// Turns what a client sent into a message, or refuses it.

import * as check from '../check.ts';
import { checkHandling, LONGEST_EARLY } from '../engine/handling.ts';
import { LONGEST_NAME } from '../engine/menus.ts';
import { SUBFRAMES } from '../engine/state.ts';
import { Refusal } from '../errors.ts';
import { checkDepth } from '../json.ts';
import { LIMITS } from '../limits.ts';
import type { OptionValues } from '../stack/manifest.ts';
import { frameOf } from '../timeline/log.ts';
import { BOT_LEVELS } from './bot-levels.ts';
import {
  type ClientMessage,
  type Handicap,
  type MemberRole,
  type PackedInput,
  type Play,
  PROTOCOL_VERSION,
  ROOM_LIMITS,
  type RoomSettings,
} from './protocol.ts';

type Fields = Record<string, unknown>;

const LATEST = LIMITS.replayFrames * SUBFRAMES;
const LONGEST_ACTION = 64;

const count = (value: unknown, field: string): number => check.whole(value, field, 0, 2 ** 32);
const role = (value: unknown, field: string): MemberRole => check.oneOf(value, field, ['player', 'spectator']);
const name = (value: unknown, field: string): string => check.text(value, field, 1000);
const secret = (value: unknown, field: string): string =>
  check.matching(value, field, /^[\w-]{16,64}$/, '16 to 64 letters, digits, - and _');

/** Nearly every input is one, and naming its fields for a refusal would cost more than checking them. */
function isKey(value: unknown): value is PackedInput {
  if (!Array.isArray(value) || value.length !== 3) return false;
  const [time, action, down] = value;
  const isTime = Number.isInteger(time) && time > 0 && time <= LATEST;
  return isTime && typeof action === 'string' && action.length <= LONGEST_ACTION && (down === 0 || down === 1);
}

function checkPacked(value: unknown, field: string): PackedInput {
  const [at, what, down, early] = check.list(value, field, 4, (each) => each);
  const time = check.whole(at, `${field}'s time`, 0, LATEST);
  if (early !== undefined)
    return [
      time,
      check.text(what, `${field}'s action`, LONGEST_ACTION),
      check.oneOf(down, `${field}'s state`, [1]),
      check.whole(early, `${field}'s early`, 1, LONGEST_EARLY),
    ];
  if (check.isRecord(what)) return [time, checkHandling(what)];
  if (typeof down === 'string')
    return [
      time,
      check.text(what, `${field}'s menu`, LONGEST_NAME),
      check.text(down, `${field}'s choice`, LONGEST_NAME),
    ];
  return [time, check.text(what, `${field}'s action`, 64), check.oneOf(down, `${field}'s state`, [0, 1])];
}

function checkPlay(given: Fields): Play {
  const frame = check.whole(given.frame, 'frame', 0, LIMITS.replayFrames);
  const { inputs: sent } = given;
  const areKeys = Array.isArray(sent) && sent.length <= ROOM_LIMITS.inputsAtOnce && sent.every(isKey);
  const inputs = areKeys ? sent : check.list(sent, 'inputs', ROOM_LIMITS.inputsAtOnce, checkPacked);
  if (inputs.some(([time]) => frameOf(time) > frame))
    throw new Refusal('wrong-value', { field: 'inputs' }, 'An input cannot be later than its frame.');
  const play: Play = { type: 'play', round: count(given.round, 'round'), frame, inputs };
  if (given.check === undefined) return play;
  const { check: pair } = given;
  const [heard, digest] = Array.isArray(pair) && pair.length <= 2 ? pair : check.list(pair, 'check', 2, (each) => each);
  play.check = [count(heard, 'check[0]'), count(digest, 'check[1]')];
  return play;
}

/** Gives only the settings that `value` has. */
function checkSettings(value: unknown): Partial<RoomSettings> {
  const given = check.record(value, 'settings');
  for (const key of Object.keys(given)) check.known(key, 'room setting', ['variant', 'firstTo', 'seats', 'public']);
  const settings: Partial<RoomSettings> = {};
  if ('variant' in given) settings.variant = check.text(given.variant, 'variant', ROOM_LIMITS.variantLength);
  if ('firstTo' in given) settings.firstTo = check.whole(given.firstTo, 'firstTo', 1, ROOM_LIMITS.firstTo);
  if ('seats' in given) settings.seats = check.whole(given.seats, 'seats', 2, ROOM_LIMITS.players);
  if ('public' in given) settings.public = check.boolean(given.public, 'public');
  return settings;
}

/** The plugins judge the values. */
function checkHandicap(value: unknown): Handicap {
  checkDepth(value, 'handicap');
  const entries = Object.entries(check.record(value, 'handicap'));
  check.text(JSON.stringify(value), 'handicap', ROOM_LIMITS.handicapLength);
  return Object.fromEntries(entries.map(([id, each]) => [id, check.record(each, `handicap.${id}`) as OptionValues]));
}

const READERS: { [Type in ClientMessage['type']]: (given: Fields) => Extract<ClientMessage, { type: Type }> } = {
  hello(given) {
    if (given.version !== PROTOCOL_VERSION) {
      const theirs = check.describeValue(given.version);
      throw new Refusal(
        'other-version',
        { what: 'protocol', found: theirs, known: PROTOCOL_VERSION },
        `This server speaks version ${PROTOCOL_VERSION} of the room protocol, not ${theirs}. Reload the page, or upgrade.`,
      );
    }
    return {
      type: 'hello',
      version: PROTOCOL_VERSION,
      token: secret(given.token, 'token'),
      browser: check.optional(given.browser, 'browser', secret),
      guestName: check.optional(given.guestName, 'guestName', name),
      name: check.optional(given.name, 'name', name),
      role: check.optional(given.role, 'role', role),
      changes: check.optional(given.changes, 'changes', check.boolean),
      chat: check.optional(given.chat, 'chat', check.boolean),
    };
  },
  ping: (given) => ({ type: 'ping', sent: check.number(given.sent, 'sent', 0, Number.MAX_SAFE_INTEGER) }),
  play: checkPlay,
  ready: (given) => ({
    type: 'ready',
    ready: check.boolean(given.ready, 'ready'),
    revision: check.optional(given.revision, 'revision', count),
  }),
  giveUp: () => ({ type: 'giveUp' }),
  follow: (given) => ({
    type: 'follow',
    seat: given.seat === null ? null : check.whole(given.seat, 'seat', 0, ROOM_LIMITS.players - 1),
  }),
  role: (given) => ({
    type: 'role',
    role: role(given.role, 'role'),
    member: check.optional(given.member, 'member', count),
  }),
  name: (given) => ({ type: 'name', name: name(given.name, 'name') }),
  leave: () => ({ type: 'leave' }),
  settings: (given) => ({ type: 'settings', settings: checkSettings(given.settings) }),
  handicap: (given) => ({
    type: 'handicap',
    member: count(given.member, 'member'),
    handicap: checkHandicap(given.handicap),
  }),
  addBot: (given) => ({
    type: 'addBot',
    fill: check.optional(given.fill, 'fill', check.boolean),
    ...(given.level === undefined && given.pace !== undefined
      ? { pace: check.number(given.pace, 'pace', ROOM_LIMITS.slowestPace, ROOM_LIMITS.fastestPace) }
      : { level: check.whole(given.level, 'level', 1, BOT_LEVELS.length) }),
  }),
  removeBots: () => ({ type: 'removeBots' }),
  remove: (given) => ({ type: 'remove', member: count(given.member, 'member') }),
  ban: (given) => ({ type: 'ban', member: count(given.member, 'member') }),
  unban: (given) => ({ type: 'unban', ban: count(given.ban, 'ban') }),
  host: (given) => ({ type: 'host', member: count(given.member, 'member') }),
  keep: (given) => ({ type: 'keep', keep: check.boolean(given.keep, 'keep') }),
  start: () => ({ type: 'start' }),
  stop: () => ({ type: 'stop' }),
  // The room refuses a line that is too long, and the connection stays.
  say: (given) => ({
    type: 'say',
    text: check.text(given.text, 'text', ROOM_LIMITS.messageBytes),
    ask: check.optional(given.ask, 'ask', count),
  }),
  report: (given) => ({
    type: 'report',
    line: check.text(given.line, 'line', 64),
    ask: check.optional(given.ask, 'ask', count),
  }),
};
const TYPES = Object.keys(READERS) as ClientMessage['type'][];

export function readClientMessage(text: string): ClientMessage {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new Refusal('wrong-format', { what: 'message' }, 'A message must be JSON.');
  }
  const given = check.record(value, 'A message');
  return READERS[check.oneOf(given.type, "A message's type", TYPES)](given);
}
