import { readFileSync } from 'node:fs';
import { openReplay } from 'minosmith';
import { expect, test } from 'vitest';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';
import { folderWith, plugin, pluginText } from '../../support/files.ts';
import { play } from '../../support/game.ts';
import { png, wav } from '../../support/media.ts';
import { probe, speaker } from './probe.ts';

const onReady = (code: string, settings = {}) => probe(`ready(event, game) { ${code} }`, settings);
const IMPORTS = `import gem from './gem.png'; import a from './a.wav'; import b from './sounds/b.wav';`;

function withAssets(fields: string): Promise<Awaited<ReturnType<typeof play>>> {
  const files = { 'gem.png': png(), 'a.wav': wav(), 'sounds/b.wav': wav() };
  return play(`tetrominoes+${folderWith({ 'index.ts': pluginText('art', fields, IMPORTS), ...files })}`);
}

test('each kind of drawing reads back as it was given', async () => {
  const drawings = [
    { rect: [0.5, 1, 2, 3], fill: '#fff', id: 'a', glide: 4 },
    { circle: [1, 2, 0.25], stroke: '#123456', strokeWidth: 0.1 },
    { line: JSON.parse('[[0, 0], [1, -1]]'), opacity: 0 },
    { polygon: JSON.parse('[[0, 0], [1, 1], [2, 0]]') },
    { text: '<b>hi</b>', at: [1, 1], size: 2, align: 'right' },
  ];
  const game = await onReady(`game.draw('all', ${JSON.stringify(drawings)})`);
  expect(game.drawings).toStrictEqual(drawings.map((each) => ({ ...each, layer: 'all', place: 'over' })));
});

test("layers are each plugin's own, keep their order when replaced, and go by place", async () => {
  const says = (text, place = 'over') => `game.draw('${text[0]}', [{ text: '${text}', at: [0, 0] }], '${place}');`;
  const after = speaker('later', `setup(e, game) { ${says('a-later')} }, lock(e, game) { game.draw('a', null); }`);
  const game = await onReady([says('p', 'left'), says('a'), says('b'), says('u', 'under'), says('a-again')].join(''), {
    after,
  });
  expect(game.drawings.map(({ text }) => text)).toEqual(['u', 'a-again', 'b', 'a-later', 'p']);
  game.tap('hardDrop');
  expect(game.drawings.map(({ text }) => text)).toEqual(['u', 'a-again', 'b', 'p']);
});

test('2,000 drawings may be replaced in every frame, and one more is refused and changes nothing', async () => {
  const game = await probe(
    `tick(e, game) {
      game.draw('many', many);
      try { game.draw('more', [many[0]]); } catch (error) { if (game.frame === 1) say(error.message); }
    }`,
    { top: `const many = Array.from({ length: 2000 }, (_, n) => ({ rect: [n / 200, 1, 1, 1], fill: '#fff' }));` },
  );
  game.tick(100);
  expect(game.drawings).toHaveLength(2000);
  expect(game.said).toEqual(['a game has at most 2000 drawings, and this makes 2001.']);
});

test.each([
  ["draw('a', [{ rect: [0, NaN, 1, 1] }])", 'drawings[0].rect[1] must be a number from -10000 to 10000, not NaN'],
  ["draw('a', [{ rect: [0, 0, 1] }])", '[x, y, width, height]'],
  ["draw('a', [{ rect: [0, 0, 1, 1], color: '#fff' }])", 'Give it a "fill"'],
  ["draw('a', [{ rect: [0, 0, 1, 1], strok: '#fff' }])", 'Did you mean "stroke"'],
  ["draw('a', [{ rect: [0, 0, 1, 1], circle: [0, 0, 1] }])", 'both a rect and a circle'],
  ["draw('a', [{ rect: [0, 0, 1, 1], fill: 'url(x)' }])", 'a hex colour'],
  ["draw('a', [{ text: 'hi' }])", 'drawings[0].at must be a point'],
  ["draw('a', [{}])", 'needs one of rect'],
  ["draw('a')", 'not undefined'],
  ["draw('a', () => [])", 'not a function'],
  ["draw('a', [], 'top')", 'the place for draw'],
  ["draw('a', Array(3).fill({ line: Array(9000).fill([0, 0]) }))", 'at most 20000 points'],
  ["draw('a', [{ sprite: './gem.png', at: [0, 0], size: [1, 1] }])", 'an imported image'],
  ["draw('a', [{ sprite: a, at: [0, 0], size: [1, 1] }])", 'an imported image'],
  ["board.set(0, 0, { color: '#fff', sprite: { image: gem, part: [0, 0, 0, 1] } })", 'part[2]'],
  ["board.set(0, 0, { color: '#fff', sprite: gem.replace(/:.{4}/, ':0000') })", 'has imported that picture'],
  ["board.set(0, 0, { color: '#fff', opacity: 2 })", 'opacity must be a number from 0 to 1'],
  ['play(gem)', 'an imported sound'],
  ['play(a, { volume: 50 })', 'volume must be a number from 0 to 1'],
  ['music({ voices: [[440, 10]] })', 'a note [hertz, frames]'],
  ['music({ voices: [[[440, 18000], [0, 1]]] })', 'the length of'],
  [`play('ASSET:${'a'.repeat(64)}/a.wav')`, 'an imported sound'],
  [`play('asset:${'A'.repeat(64)}/a.wav')`, 'an imported sound'],
  ['effect({ shack: 1 })', '{ shake }, { flash } or { burst, color }'],
  ['effect({ burst: [1, 1] })', "the burst's color"],
])('game.%s is refused', async (call, words) => {
  await expect(withAssets(`ready(event, game) { game.${call}; }`)).rejects.toThrow(words);
});

function effectsOf(fields: string) {
  const effects = [];
  const stack = resolveLocal(`guideline+${plugin('art', fields)}`);
  new Session(sandbox(), stack, { seed: 1, trace: 'fuel', listener: (effect) => effects.push(effect) }).tick(1);
  return effects;
}

test('a drawing that is refused pays for the layers that were looked through', () => {
  const effects = effectsOf(
    `ready(e, game) { for (let n = 0; n < 2000; n++) game.draw('l' + n, [{ rect: [0, 0, 1, 1] }]); },
    tick(e, game) { try { game.draw('more', [{ rect: [0, 0, 1, 1] }]); } catch {} }`,
  );
  expect(effects.find(({ hook }) => hook === 'tick').fuel).toBeGreaterThan(2000 * 20);
});

test('one call may shake and flash', () => {
  const types = effectsOf("tick(e, game) { game.effect({ shake: 1, flash: '#fff' }); }").map(({ type }) => type);
  expect(types).toEqual(expect.arrayContaining(['shake', 'flash']));
});

test('a question may not draw', async () => {
  const game = await probe(`move(e, game) { game.draw('a', []); }`);
  expect(() => game.tap('left')).toThrow('game.draw');
});

test("a cell keeps its sprite, opacity and fading as it moves, and a piece's sprite goes to its cells", async () => {
  const game = await withAssets(`
    role: 'pieces', pieces: [{ id: 'dot', shape: ['#'], sprite: { image: gem, part: [0, 0, 4, 4] } }],
    ready(event, { board }) {
      board.set(0, 0, { color: '#fff', sprite: gem, opacity: 0, fadeAfter: 9 });
      board.set(1, 0, board.get(0, 0));
      board.set(2, 0, { ...board.get(0, 0), opacity: 0.5 });
      board.set(3, 0, { color: '#fff' });
    }`);
  game.tap('hardDrop');
  const sprite = game.cell(0, 0).sprite;
  expect([1, 2, 3].map((x) => game.cell(x, 0))).toEqual([
    { color: '#fff', sprite, opacity: 0, fadeAfter: 9 },
    { color: '#fff', sprite, opacity: 0.5, fadeAfter: 9 },
    { color: '#fff' },
  ]);
  expect(game.cell(4, 0).sprite).toEqual({ image: sprite, part: [0, 0, 4, 4] });
});

test('sounds are listed by their paths, and a fork and a replay have the drawings and sounds of their moment', async () => {
  const game = await withAssets(`tick(event, game) {
    game.draw('clock', [{ text: String(game.frame), at: [0, 0] }]);
    if (game.frame === 1) { game.tone(440, 5); game.play(a); game.play(b, { pitch: 2 }); }
    if (game.frame === 3) { game.music(b); game.music({ voices: [[[440, 10], [0, 5]]] }); game.music(null); }
  }`);
  game.tick(2);
  const early = game.fork();
  game.tick(5);
  expect(game.sounds.map(({ kind, file }) => [kind, file].join(' ').trim())).toEqual([
    ...['tone', 'sound a.wav', 'sound sounds/b.wav', 'music sounds/b.wav', 'music'],
  ]);
  const replay = await openReplay(game.replay());
  for (const [frame, same] of [
    [7, game],
    [2, early],
  ]) {
    const { drawings, sounds } = replay.at(frame);
    expect({ drawings, sounds }).toEqual({ drawings: same.drawings, sounds: same.sounds });
  }
  expect(early.sounds).toHaveLength(3);
});

test('a replay of format 2 keeps opening', async () => {
  const replay = await openReplay(readFileSync(new URL('../../fixtures/assets.replay', import.meta.url)));
  const game = replay.at(replay.frames);
  expect(game.sounds).toEqual([{ frame: 0, kind: 'sound', file: 'beep.wav' }]);
  expect(Buffer.from(game.replay()).includes(wav(0.01))).toBe(true);
});
