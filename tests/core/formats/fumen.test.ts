import fc from 'fast-check';
import { decoder, encoder, Field } from 'tetris-fumen';
import { expect, test } from 'vitest';
import { Refusal } from '../../../core/errors.ts';
import { readFumen } from '../../../core/formats/fumen-read.ts';
import { fumenOfGame, fumenOfPosition } from '../../../core/formats/fumen-write.ts';
import type { Session } from '../../../core/timeline/session.ts';
import { Timeline } from '../../../core/timeline/timeline.ts';
import { sandbox } from '../../../host/package.ts';
import { botGame, open } from '../replay/games.ts';

const FIELD = 'L_________' + 'LXXX___IIS';
const codeOf = (page = {}) => encoder.encode([{ field: Field.create(FIELD), ...page }]);
const pictureOf = (field) => field.str({ garbage: false }).replace(/[A-Z]/g, '#').replaceAll('_', '.');

function gameOf({ stack, seed, log, frame }: Session): string {
  return fumenOfGame(new Timeline(sandbox(), stack, { seed, log: log.bytes }), frame);
}

test("a page gives its board in the game's colours, and its piece where it is drawn", () => {
  const game = open('guideline');
  const code = codeOf({ operation: { type: 'T', rotation: 'reverse', x: 5, y: 1 }, comment: 'Spin it' });
  const { position, pages, comment } = readFumen(code, 1, game.state);
  game.arrange(position);
  expect({ pages, comment }).toEqual({ pages: 1, comment: 'Spin it' });
  expect(game.state.board.picture()).toEqual(['#.........', '####...###']);
  expect(game.state.board.get(0, 0).color).toBe(game.state.kinds.find('L', '').definition.color);
  expect(position.piece).toMatchObject({ id: 'T', rotation: 2 });
  expect(position.piece.cells.join(' ')).toBe('5,0 4,1 5,1 6,1');
});

test('a quiz gives the queue and the held piece, and not its answer', () => {
  const code = codeOf({ comment: '#Q=[S](T)IO', operation: { type: 'T', rotation: 'reverse', x: 5, y: 1 } });
  const { position } = readFumen(code, 1, open('guideline').state);
  expect([position.held, position.queue, position.piece]).toEqual(['S', ['T', 'I', 'O'], undefined]);
});

const LONG = encoder.encode([
  { field: Field.create(FIELD), comment: 'パフェ + more' },
  ...Array.from({ length: 300 }, (_, i) => ({ comment: `Step ${i + 2}` })),
]);

test.for([
  (code) => `https://fumen.zui.jp/?${code}#english.js`,
  (code) => `fumen.zui.jp/?${code.replace('v', 'D')}`,
  (code) => `https://harddrop.com/fumen/?${code.replace('v', 'm')}`,
  (code) => `https://harddrop.com/fumen/#?${code.replace('v', 'd')}`,
  (code) => `https://knewjade.github.io/fumen-for-mobile/#?d=${code}&lng=en`,
  (code) => `https://example.com/?a=1&data=${encodeURIComponent(code)}`,
  (code) => `https://example.com/out?to=${encodeURIComponent(`https://example.org/?d=${encodeURIComponent(code)}`)}`,
  (code) => `  ${code.replace(/.{12}/g, '$&\r\n')}\n`,
  (code) => code.replaceAll('?', ''),
  (code) => code.replaceAll('?', '?\u200b'),
  (code) => `<https://fumen.zui.jp/?${code}>`,
  (code) => `Try [this](https://fumen.zui.jp/?${code}), then the next.`,
  (code) => `\`${code}\``,
  (code) => `"${code}".`,
  (code) => `${code} is the one I meant`,
  (code) => `${code}\n${codeOf()}`,
])('a code is found as people paste it (%#)', (wrap) => {
  const { state } = open('guideline');
  expect(readFumen(wrap(codeOf()), 1, state)).toEqual(readFumen(codeOf(), 1, state));
  expect(readFumen(wrap(LONG), 1, state)).toMatchObject({ pages: 301, comment: 'パフェ + more' });
  expect(readFumen(wrap(LONG), 301, state).comment).toBe('Step 301');
});

test('a game of 3,000 pages is read to its last', () => {
  const code = encoder.encode(Array.from({ length: 3000 }, (_, i) => ({ comment: `Piece ${i + 1} of a game` })));
  expect(readFumen(code, 3000, open('guideline').state).comment).toBe('Piece 3000 of a game');
});

test('version 110 has a lower field, and the same floor', () => {
  // 200 empty cells, 4 grey, 16 empty, and a page with no piece.
  const digits = (value, count) =>
    Array.from({ length: count }, (_, i) => Buffer.from([((value >> (6 * i)) & 63) << 2]).toString('base64')[0]).join(
      '',
    );
  const run = (cell, length) => digits((8 + cell) * 220 + length - 1, 2);
  const { position } = readFumen(`m110@${run(0, 200)}${run(8, 4)}${run(0, 16)}AAA`, 1, open('guideline').state);
  expect(position.cells.map(({ x, y }) => [x, y]).join(' ')).toBe('0,0 1,0 2,0 3,0');
});

test('a quiz goes on through the pages, and the words after it are kept', () => {
  const { state } = open('guideline');
  const operation = { type: 'T', rotation: 'reverse', x: 5, y: 1 };
  const code = encoder.encode([{ field: Field.create(FIELD), comment: '#Q=[S](T)IO;Find the spin', operation }, {}]);
  for (const page of [1, 2]) expect(readFumen(code, page, state).comment).toBe('Find the spin');
  expect(readFumen(code, 2, state).position).toMatchObject({ held: 'S', queue: ['I', 'O'] });
  const loose = readFumen(codeOf({ comment: '#Q=[] (t) io;#Q=[](S)' }), 1, state);
  expect(loose).toMatchObject({ position: { queue: ['T', 'I', 'O'] }, comment: '' });
});

test('a piece that is drawn over cells is left out', () => {
  const game = open('guideline');
  const { position } = readFumen(codeOf({ operation: { type: 'O', rotation: 'spawn', x: 0, y: 0 } }), 1, game.state);
  game.arrange(position);
  expect(position.piece).toBeUndefined();
});

test.for([
  ['guideline', 'https://example.com/abc', 1, 'There is no fumen code here'],
  ['guideline', 'v105@abc', 1, 'version 105'],
  ['guideline', codeOf().slice(0, -2), 1, 'damaged or cut short'],
  ['guideline', `${codeOf()}…`, 1, 'damaged or cut short'],
  ['guideline', codeOf(), 2, 'The page'],
  ['guideline+board:width=12', codeOf(), 1, "10 cells wide, and this game's is 12"],
  ['guideline+pentominoes', codeOf({ comment: '#Q=[](T)' }), 1, 'the tetromino T, which this game does not have'],
])('%s refuses %s, page %i', ([variant, text, page, words]) => {
  expect(() => readFumen(text, page, open(variant).state)).toThrow(words);
});

test('an altered code is read or refused, and nothing else', () => {
  const { state } = open('guideline');
  const code = codeOf({ comment: '#Q=[S](T)IO' });
  const read = (at: number, text: string) => {
    try {
      readFumen(code.slice(0, at) + text + code.slice(at + 1), 1, state);
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
    }
  };
  fc.assert(fc.property(fc.nat(code.length), fc.base64String({ maxLength: 4 }), read), { numRuns: 300 });
});

test.for(['guideline', 'nes', 'master'])('a position in %s comes back as it was', (variant) => {
  const shown = (session: Session) => {
    const { piece, held } = session.view();
    return [piece.id, piece.cells.map(({ x, y }) => `${x},${y}`).sort(), held?.id, session.state.board.picture()];
  };
  for (let pieces = 3; pieces < 11; pieces++) {
    const game = botGame(variant, pieces);
    while (!game.state.inPlay) game.tick();
    for (let turns = 0; turns < pieces % 4; turns++) game.tap('rotateCw');
    const copy = open(variant);
    copy.arrange(readFumen(fumenOfPosition(game.state), 1, copy.state).position);
    expect(shown(copy)).toEqual(shown(game));
    expect(fumenOfPosition(copy.state)).toBe(fumenOfPosition(game.state));
  }
});

test('a whole game is a page a piece, each leading to the next', () => {
  const game = botGame('guideline', 30);
  const pages = decoder.decode(gameOf(game));
  expect(pages).toHaveLength(31);
  for (const [i, { field, operation }] of pages.slice(0, -1).entries()) {
    expect(field.canLock(operation)).toBe(true);
    field.fill(operation);
    field.clearLine();
    expect(field.str()).toBe(pages[i + 1].field.str());
  }
  expect(pictureOf(pages[30].field)).toBe(game.state.board.picture().join('\n'));
});

test('garbage is in a whole game', () => {
  const game = botGame('guideline+dig', 12);
  const pages = decoder.decode(gameOf(game));
  expect(pages[0].field.str()).toContain('XXX');
  expect(pictureOf(pages.at(-1).field)).toBe(game.state.board.picture().join('\n'));
});

test.for([
  ['guideline+board:width=12', {}, 'only a board 10 cells wide, and this one is 12'],
  ['guideline+pentominoes', {}, 'only the seven tetrominoes'],
  ['guideline', { cells: [{ x: 0, y: 24, cell: { color: '#fff' } }] }, 'only 23 rows, and the stack is 25 high'],
])('%s says why fumen cannot hold it', ([variant, position, words]) => {
  const game = open(variant);
  game.arrange(position);
  expect(() => fumenOfPosition(game.state)).toThrow(words);
  expect(() => gameOf(game)).toThrow(words);
});
