// Who hosts, who is let in and under what name, and what is settled before a match.
import { expect, test } from 'vitest';
import { Outbox } from '../../../web/pages/rooms/outbox.ts';
import { testRooms } from '../../support/rooms.ts';

const browser = (name: string) => ({ browser: `the-browser-of-${name}` });
const account = (name: string) => ({ visitor: { id: `id-${name}`, name } });

/** Each of `hellos` is a member, in order. */
async function roomOf(hellos: object[], variant = 'guideline') {
  const kit = testRooms();
  const id = await kit.open(variant);
  const enter = (hello = {}) => kit.join(id, hello);
  const members = [];
  for (const hello of hellos) members.push(await enter(hello));
  /** Returns why it was refused, if it was. */
  const say = async (member, message) => {
    const before = member.all('refused').length;
    member.link.send(message);
    await kit.pass(200);
    return member.all('refused')[before]?.message;
  };
  return { ...kit, members, enter, say };
}

const nameOf = ({ link }) => link.room.members.find(({ id }) => id === link.you).name;

test('a player inherits the room before a spectator, or a player who is away', async () => {
  const { members, say } = await roomOf([{}, { role: 'spectator' }, {}, {}]);
  const [host, spectator, away, player] = members;
  away.link.close();
  await say(host, { type: 'addBot', level: 1 });
  await say(host, { type: 'leave' });
  expect(spectator.link.room.host).toBe(player.link.you);
});

test('the host hands the room on to a person, and is then a member like any other', async () => {
  const { members, say } = await roomOf([{}, {}]);
  const [first, second] = members;
  await say(first, { type: 'addBot', level: 1 });
  expect(await say(first, { type: 'host', member: 3 })).toBe('A bot cannot host a room.');
  await say(first, { type: 'host', member: second.link.you });
  expect(first.link.room.host).toBe(second.link.you);
  expect(await say(first, { type: 'host', member: first.link.you })).toMatch(/Only the room's host/);
});

test('someone who is removed may return', async () => {
  const { members, say, enter } = await roomOf([{}, account('Bo')]);
  await say(members[0], { type: 'remove', member: members[1].link.you });
  expect((await enter({ token: members[1].token, ...account('Bo') })).link.status).toBe('open');
});

test("a ban holds against a person's other tabs and devices, spares their household, and can be lifted", async () => {
  const bo = { ...browser('Bo'), ...account('Bo') };
  const { members, say, enter } = await roomOf([browser('Ada'), bo, browser('Bo')]);
  const [host, banned, otherTab] = members;
  await say(host, { type: 'ban', member: banned.link.you });
  const attempts = [await enter(browser('Bo')), await enter(account('Bo')), await enter({ token: banned.token })];
  for (const { link } of [banned, otherTab, ...attempts]) expect(link.problem).toBe('You are banned from this room.');
  expect((await enter(browser('Cy'))).link.status).toBe('open');
  expect(host.link.room.bans).toEqual([{ id: 1, name: 'Bo' }]);
  await say(host, { type: 'unban', ban: 1 });
  expect((await enter(bo)).link.status).toBe('open');
});

test.each([browser('Ada'), account('Ada')])('a host cannot ban their own second tab, known by %o', async (same) => {
  const { members, say } = await roomOf([same, same]);
  expect(await say(members[0], { type: 'ban', member: members[1].link.you })).toMatch(/is you, somewhere else/);
});

test("an account's name comes before one typed as a guest, and nobody takes another's", async () => {
  const { world, enter, say } = await roomOf([]);
  world.holders.set('Ada', 'id-Ada').set('Zed', 'id-Zed');
  const ada = await enter({ guestName: 'Old', ...account('Ada') });
  const others = [];
  for (const hello of [{ guestName: 'Zed' }, { name: 'Zed' }, { name: 'Bo' }, { name: 'bo' }])
    others.push(await enter(hello));
  expect([ada, ...others].map(nameOf)).toEqual(['Ada', 'Guest 2', 'Guest 3', 'Bo', 'bo (2)']);
  expect(await say(ada, { type: 'name', name: 'Zed' })).toMatch(/belongs to another player/);
  expect(await say(ada, { type: 'name', name: 'BO' })).toMatch(/already called/);
  expect(others.map((each) => each.all('refused').length)).toEqual([1, 0, 0, 0]);
});

test('giving up loses the match and keeps the seat', async () => {
  const { members, say, begin, result } = await roomOf([{}, {}]);
  await begin(...members);
  await say(members[1], { type: 'giveUp' });
  expect(await result(members[1])).toMatchObject({ winner: 0 });
  await begin(...members);
  expect(members[1].link.round.you.seat).toBe(1);
});

test('nobody is readied for rules that they have not seen', async () => {
  const { members, say } = await roomOf([{}, {}]);
  const [host, guest] = members;
  const { revision } = guest.link.room;
  await say(host, { type: 'settings', settings: { variant: 'nes' } });
  expect(await say(guest, { type: 'ready', ready: true, revision })).toMatch(/rules have just changed/);
  await say(guest, { type: 'ready', ready: true, revision: guest.link.room.revision });
  expect(host.link.room.members[1].ready).toBe(true);
});

test('a handicap with which no board opens is refused as it is set, or shown once the game changes', async () => {
  const { members, say } = await roomOf([{}, {}], 'guideline+board+pentominoes');
  const [host] = members;
  const narrow = (width: number) => say(host, { type: 'handicap', member: 2, handicap: { board: { width } } });
  expect(await narrow(3)).toMatch(/That handicap cannot be played/);
  expect(host.link.room.members[1].handicap).toEqual({});
  await say(host, { type: 'settings', settings: { variant: 'guideline+board' } });
  expect(await narrow(4)).toBeUndefined();
  await say(host, { type: 'settings', settings: { variant: 'guideline+board+pentominoes' } });
  expect(host.link.room.members.map(({ problem }) => problem)).toEqual([undefined, expect.any(String)]);
});

test('teams are told before the match, and follow seats and handicaps', async () => {
  const { members, say, pass } = await roomOf([{}, {}, {}], 'guideline+teams');
  const teams = () => members[0].link.room.members.map(({ team }) => team?.name);
  await pass(200);
  expect(teams()).toEqual(['Ember', 'Frost', 'Ember']);
  await say(members[1], { type: 'role', role: 'spectator' });
  expect(teams()).toEqual(['Ember', undefined, 'Frost']);
  await say(members[0], { type: 'handicap', member: 1, handicap: { teams: { team: 3 } } });
  expect(teams()).toEqual(['Moss', undefined, 'Frost']);
});

test('no team is told in a game that hides the stat', async () => {
  const { members, pass } = await roomOf([{}, {}], 'boss');
  await pass(200);
  expect(members[0].link.room.members.map(({ team }) => team)).toEqual([undefined, undefined]);
});

test("a held key's commands are paced, and the last of them counts", async () => {
  const { members, pass, world } = await roomOf([{}]);
  const { link } = members[0];
  const outbox = new Outbox(link);
  for (let repeat = 1; repeat <= 600; repeat++) {
    outbox.add({ type: 'settings', settings: { firstTo: 1 + (repeat % 11) } }, world.now);
    await pass(16);
  }
  outbox.flush(world.now + 250);
  await pass(100);
  expect([link.status, link.room.settings.firstTo]).toEqual(['open', 7]);
});
