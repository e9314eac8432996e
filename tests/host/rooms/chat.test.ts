import { describe, expect, test } from 'vitest';
import { checkLine } from '../../../host/rooms/chat/text.ts';
import { Unreachable } from '../../../host/store/errors.ts';
import { testRooms } from '../../support/rooms.ts';

const linesOf = (member) => member.all('chat').flatMap(({ lines }) => lines);
const textsOf = (member) => linesOf(member).map(({ text }) => text);
const browserOf = (name: string) => `the-browser-of-${name}`.padEnd(20, '-');

async function chatRoom() {
  const t = testRooms();
  const id = await t.open('guideline');
  let asks = 0;
  return {
    ...t,
    enter: (name: string, options = {}) => t.join(id, { name, chat: true, browser: browserOf(name), ...options }),
    /** Gives the refusal, if there is one, once a line would have reached everyone. */
    async ask(member, request) {
      const ask = ++asks;
      member.link.send({ ...request, ask });
      await t.pass(320);
      const [answer] = member.all('chatAnswer').filter((each) => each.ask === ask);
      return answer.refusal;
    },
    say(member, text: string) {
      return this.ask(member, { type: 'say', text });
    },
  };
}

describe('a line', () => {
  test.each([
    ['markup', '<b>hi</b> & [a](b)', '<b>hi</b> & [a](b)'],
    ['line breaks', ' one\r\n\ttwo\u2028three ', 'one two three'],
    ['controls', 'a\0b\u001b[31mc\u009b', 'ab[31mc'],
    ['reordering marks', '\u202eabc\u202c \u2067d\u200f', 'abc d'],
    ['half a pair', 'a\ud83d', 'a'],
    ['a pile of marks', `x${'\u0316'.repeat(150)}y`, `x${'\u0316'.repeat(5)}y`],
    ['a pile with things between', `x${'\u0316\u200b'.repeat(90)}`, `x${'\u0316'.repeat(5)}`],
    ['a pile with joiners', `x${'\u0316\u200d'.repeat(90)}`, `x${'\u0316\u200d'.repeat(5)}`],
  ])('with %s is plain text', (_, given, text) => expect(checkLine(given)).toBe(text));

  test('keeps what scripts and emoji need', () => {
    for (const text of ['می\u200cخواهم', 'क्षत्रिय', 'tiếng Việt', '👩\u200d👩\u200d👧 ❤️', '🙂'.repeat(200)])
      expect(checkLine(text)).toBe(text);
  });

  test('that is too long or shows nothing is refused', () => {
    for (const text of ['a'.repeat(201), '\u0316'.repeat(60_000)]) expect(() => checkLine(text)).toThrow('at most 200');
    for (const text of ['', ' \n', '\u202e\u200b', '\u3164\u2800']) expect(() => checkLine(text)).toThrow('be seen');
  });
});

test('players and spectators talk before, in and after a match, which keeps none of it', async () => {
  const t = await chatRoom();
  const [ada, bo, cy] = [await t.enter('Ada'), await t.enter('Bo'), await t.enter('Cy', { role: 'spectator' })];
  const states = cy.all('room').length;
  await t.say(ada, 'said before');
  expect(cy.all('room').length).toBeLessThanOrEqual(states + 1);
  await t.begin(ada, bo);
  await t.say(cy, 'said during');
  bo.link.send({ type: 'giveUp' });
  await t.result(ada);
  await t.say(bo, 'said after');
  for (const member of [ada, bo, cy])
    expect(linesOf(member).map(({ name, text }) => `${name}: ${text}`)).toEqual([
      'Ada: said before',
      'Cy: said during',
      'Bo: said after',
    ]);
  expect(t.world.stored).toHaveLength(1);
  expect(JSON.stringify([t.world.stored, t.world.reported, ada.link.room])).not.toContain('said ');
});

test('a client that did not ask for chat gets none, and cannot talk', async () => {
  const t = await chatRoom();
  const [ada, old] = [await t.enter('Ada'), await t.enter('Old', { chat: undefined })];
  await t.say(ada, 'hello');
  old.link.send({ type: 'say', text: 'psst' });
  await t.pass(500);
  expect(new Set(old.heard.map(({ type }) => type))).toEqual(new Set(['welcome', 'room', 'pong', 'refused']));
  expect(textsOf(ada)).toEqual(['hello']);
});

test('a line of any length is refused without the loss of the connection', async () => {
  const t = await chatRoom();
  const ada = await t.enter('Ada');
  expect(await t.say(ada, 'a'.repeat(50_000))).toMatchObject({ code: 'over-limit', values: { limit: 200 } });
  expect(await t.say(ada, 'short')).toBeUndefined();
  expect(ada.all('welcome')).toHaveLength(1);
});

test('a newcomer hears nothing from before, and one who comes back hears what they missed', async () => {
  const t = await chatRoom();
  const ada = await t.enter('Ada');
  await t.say(ada, 'before Bo');
  const bo = await t.enter('Bo');
  await t.say(ada, 'with Bo');
  bo.net.cut();
  await t.say(ada, 'while Bo is away');
  await t.until(() => bo.all('welcome').length === 2);
  await t.pass(100);
  expect(bo.all('chat').map(({ whole, lines }) => [whole, ...lines.map(({ text }) => text)])).toEqual([
    [true],
    [undefined, 'with Bo'],
    [true, 'with Bo', 'while Bo is away'],
  ]);
});

test("a person's rate is not reset by reconnecting, by a new tab or on another device", async () => {
  const t = await chatRoom();
  const visitor = { id: 'ada', name: 'Ada' };
  const [ada, bo] = [await t.enter('Ada', { visitor }), await t.enter('Bo')];
  for (let n = 0; n < 8; n++) ada.link.send({ type: 'say', text: `line ${n}` });
  await t.pass(100);
  expect(ada.all('refused').map(({ code }) => code)).toEqual(Array(3).fill('too-often'));
  const again = await t.enter('Ada', { token: ada.token });
  const [tab, device] = [await t.enter('Ada'), await t.enter('Phone', { visitor })];
  for (const member of [again, tab, device])
    expect(await t.say(member, 'more')).toMatchObject({ code: 'too-often', values: { what: 'lines' } });
  expect(await t.say(bo, 'not me')).toBeUndefined();
  await t.pass(1000);
  expect(await t.say(tab, 'later')).toBeUndefined();
  expect(textsOf(bo)).toEqual(['line 0', 'line 1', 'line 2', 'line 3', 'line 4', 'not me', 'later']);
});

test("marks follow a person to a new tab, name or device, and do not give away an account's other name", async () => {
  const t = await chatRoom();
  const visitor = { id: 'ada', name: 'Ada' };
  const bo = await t.enter('Bo');
  const marksOf = async (name: string, options) => {
    const member = await t.enter(name, options);
    await t.say(member, 'hi');
    member.link.send({ type: 'leave' });
    await t.pass(100);
    return linesOf(bo).at(-1).marks;
  };
  const first = await marksOf('Ada', { visitor });
  const shares = async (name: string, options) => (await marksOf(name, options)).some((mark) => first.includes(mark));
  expect(await shares('Renamed', { browser: browserOf('Ada') })).toBe(true);
  expect(await shares('Ada', { visitor, browser: browserOf('a-phone') })).toBe(true);
  expect(await shares('Masked', { visitor, browser: browserOf('a-tablet') })).toBe(false);
  expect(await shares('Ada', { browser: browserOf('an-impostor') })).toBe(false);
});

test('a hundred people who talk without a pause cost each member 0.5 KB and four messages a second', async () => {
  const t = await chatRoom();
  const quiet = await t.enter('Quiet');
  const loud = [];
  while (loud.length < 100) loud.push(await t.enter(`Loud-${loud.length}`, { role: 'spectator' }));
  const shout = async (seconds: number) => {
    for (let tenth = 0; tenth < seconds * 10; tenth++) {
      for (const { link } of loud.slice((tenth % 10) * 10).slice(0, 10))
        link.send({ type: 'say', text: '字'.repeat(60) });
      await t.pass(96);
    }
  };
  const start = t.world.now;
  await shout(30);
  const seconds = (t.world.now - start) / 1000;
  const sent = quiet.all('chat');
  expect(sent.length).toBeLessThanOrEqual(4 * seconds);
  const bytes = Buffer.byteLength(JSON.stringify(linesOf(quiet)));
  expect(bytes).toBeGreaterThan(400 * seconds);
  expect(bytes).toBeLessThan(6500 + 505 * seconds);
  expect(loud.every(({ link }) => link.status === 'open')).toBe(true);
  expect(loud.flatMap((each) => each.all('refused')).at(-1).values).toEqual({ what: 'room-lines' });
});

test('a loud few who fill the room leave space for someone who has been quiet', async () => {
  const t = await chatRoom();
  const quiet = await t.enter('Quiet');
  const loud = [await t.enter('One'), await t.enter('Two')];
  for (let turn = 0; turn < 40; turn++) {
    for (const { link } of loud) link.send({ type: 'say', text: '字'.repeat(200) });
    await t.pass(500);
  }
  for (const { link } of loud) link.send({ type: 'say', text: '字'.repeat(200) });
  expect(await t.say(quiet, 'may I?')).toBeUndefined();
  expect(loud.flatMap((each) => each.all('refused')).some(({ values }) => values.what === 'room-lines')).toBe(true);
});

describe('a report', () => {
  test('stores the line as the room has it, once, and counts each person once', async () => {
    const t = await chatRoom();
    const ada = await t.enter('Ada', { visitor: { id: 'ada', name: 'Ada' } });
    const [bo, bosTab, cy] = [await t.enter('Bo'), await t.enter('Bo'), await t.enter('Cy')];
    await t.say(ada, 'rude');
    await t.say(ada, 'kind');
    ada.link.send({ type: 'leave' });
    const [{ id: line }] = linesOf(bo);
    for (const { link } of [bo, bo, bosTab, cy]) link.send({ type: 'report', line, text: 'forged', name: 'Cy' });
    await t.pass(100);
    expect(t.world.reported).toMatchObject([
      { id: line, name: 'Ada', text: 'rude', author: { player: 'ada' }, times: 2 },
    ]);
  });

  test("is refused for one's own line, one that was never said or is forgotten, and past the limit", async () => {
    const t = await chatRoom();
    const [ada, bo] = [await t.enter('Ada'), await t.enter('Bo')];
    for (let n = 0; n < 7; n++) {
      await t.say(ada, `line ${n}`);
      await t.pass(2000);
    }
    const ids = linesOf(bo).map(({ id }) => id);
    const report = async (member, line: string) => (await t.ask(member, { type: 'report', line }))?.code;
    expect(await report(ada, ids[0])).toBe('not-allowed');
    expect(await report(bo, 'made-up')).toBe('not-found');
    for (const id of ids.slice(0, 5)) expect(await report(bo, id)).toBeUndefined();
    expect(await report(bo, ids[5])).toBe('too-often');
    t.world.now += 15 * 60_000;
    await t.pass(100);
    expect(await report(bo, ids[6])).toBe('not-found');
    expect(t.world.reported).toHaveLength(5);
  });

  test('that waits for the database holds nothing up, and one that fails can be made again', async () => {
    const t = await chatRoom();
    const [ada, bo] = [await t.enter('Ada'), await t.enter('Bo')];
    await t.say(ada, 'rude');
    const request = { type: 'report', line: linesOf(bo)[0].id };
    let fail: (error: Error) => void;
    t.world.outage = new Promise((_, reject) => {
      fail = reject;
    });
    bo.link.send(request);
    expect(await t.say(bo, 'still here')).toBeUndefined();
    fail(new Unreachable('database'));
    await t.until(() => bo.all('refused').length > 0);
    expect(bo.all('refused')).toMatchObject([{ code: 'unreachable' }]);
    t.world.outage = undefined;
    expect(await t.ask(bo, request)).toBeUndefined();
    expect(t.world.reported).toMatchObject([{ text: 'rude', times: 1 }]);
  });
});
