import { expect, test } from 'vitest';
import { fromBase64 } from '../../../core/base64.ts';
import { Timeline } from '../../../core/timeline/timeline.ts';
import { openGame, openReplay } from '../../../host/index.ts';
import { sandbox } from '../../../host/package.ts';
import { plugin, pluginText } from '../../support/files.ts';
import { testRooms } from '../../support/rooms.ts';

const CHOICES = "{ title: 'Pick', choices: [{ id: 'a', label: 'A' }, { id: 'b', label: 'B', description: 'Bee' }] }";
const ASKER = `
  setup(event, game) { game.stats.ticks = 0; game.after(10, () => game.ask('gift', ${CHOICES})); game.after(12, () => { game.stats.late = game.frame; }); },
  tick(event, game) { game.stats.ticks++; },
  choose({ menu, choice }, game) { game.announce(menu + ' ' + choice); game.stats.picked = choice === 'a' ? 1 : 2; },`;

test('the game stands still at a menu, misses no tick for it, and its replay holds the answer', async () => {
  const game = await openGame(
    `guideline+${plugin('asker', ASKER)}+${plugin('nosy', "choose(e, game) { game.announce('overheard'); }")}`,
  );
  game.press('left');
  game.tick(100);
  const { piece } = game;
  expect(game.menu).toEqual({
    menu: 'gift',
    title: 'Pick',
    choices: [
      { id: 'a', label: 'A' },
      { id: 'b', label: 'B', description: 'Bee' },
    ],
  });
  game.tap('hardDrop');
  game.release('left');
  game.tick(100);
  expect([game.piece, game.stats.frames, game.stats.late]).toEqual([piece, 10, undefined]);
  expect(() => game.choose('c')).toThrow(/choice/);
  const other = game.fork();
  other.choose('a');
  game.choose('b');
  expect(() => game.choose('b')).toThrow('No menu is open.');
  game.tick(20);
  expect([game.menu, game.piece, game.announcements, other.stats.picked]).toEqual([null, piece, ['gift b'], 1]);
  expect(game.stats).toMatchObject({ frames: 30, ticks: 30, late: 12, picked: 2 });
  const replay = await openReplay(game.replay());
  expect([replay.frames, replay.at(9).stats.picked, replay.at(30).stats]).toEqual([30, undefined, game.stats]);
});

test('menus wait their turn, and the next piece waits for them', async () => {
  const path = plugin('twice', `settled(e, game) { game.ask('one', ${CHOICES}); game.ask('two', ${CHOICES}); }`);
  const game = await openGame(`guideline+${path}`);
  game.tap('hardDrop');
  expect([game.menu.menu, game.piece]).toEqual(['one', null]);
  game.choose('a');
  expect([game.menu.menu, game.piece]).toEqual(['two', null]);
  expect((await openReplay(game.replay())).at(0).menu.menu).toBe('two');
  game.choose('a');
  expect(game.piece).not.toBeNull();
});

test.each([
  ["{ title: 'x', choices: [] }", /1 to 12/],
  ["{ title: 'x', choices: Array.from({ length: 13 }, (_, n) => ({ id: 'c' + n, label: '' })) }", /at most 12/],
  ["{ title: 'x', choices: [{ id: 'a', label: 'A' }, { id: 'a', label: 'B' }] }", /two choices have the id "a"/],
  ["{ choices: [{ id: 'a', label: 'A' }] }", /title/],
])('the menu %s is refused', async (content, words) => {
  await expect(openGame(`guideline+${plugin('bad', `ready(e, game) { game.ask('m', ${content}); }`)}`)).rejects.toThrow(
    words,
  );
});

test('in a room an answer counts at once, and with none the first choice is taken after ten seconds', async () => {
  const { open, join, joinBot, begin, pass, result, world, stackOf } = testRooms({
    'asker.ts': pluginText('asker', ASKER),
  });
  const id = await open('guideline+asker');
  const [quick, silent, bot] = [await join(id), await join(id), await joinBot(id, 2, { delay: 100 })];
  await begin(quick, silent, bot);
  const inputs = [
    [320, 'other', 'a'],
    [480, 'gift', 'b'],
    [496, 'gift', 'a'],
  ];
  quick.link.send({ type: 'play', round: quick.link.round.round, frame: 31, inputs });
  await pass(15_000);
  quick.link.send({ type: 'stop' });
  await result(quick);
  const [{ rounds, stacks }] = world.stored;
  const { boards, seed } = rounds[0];
  expect(
    boards.map(({ frames, claim: { stats } }) => [
      stats.picked,
      frames - stats.frames,
      stats.frames - stats.ticks,
      stats.late,
    ]),
  ).toEqual([
    [2, 20, 0, 12],
    [1, 600, 0, 12],
    [expect.toBeOneOf([1, 2]), 0, 0, 12],
  ]);
  for (const [seat, { log, frames, claim }] of boards.entries()) {
    const timeline = new Timeline(sandbox(), stackOf(stacks[seat]), { seed, inRoom: true, log: fromBase64(log) });
    timeline.runTo(frames);
    expect(timeline.session.game.stats).toEqual(claim.stats);
  }
});
