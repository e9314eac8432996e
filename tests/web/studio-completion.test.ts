import { readFileSync } from 'node:fs';
import { CompletionContext } from '@codemirror/autocomplete';
import { typescriptLanguage } from '@codemirror/lang-javascript';
import { EditorState } from '@codemirror/state';
import { expect, test } from 'vitest';
import { HOOK_NAMES } from '../../core/engine/plugins.ts';
import { complete, explain } from '../../web/pages/studio/editor/complete.ts';
import { readApi } from '../../web/pages/studio/editor/read-api.ts';
import { pluginText } from '../support/files.ts';

const api = readApi(readFileSync(new URL('../../core/plugin-api.ts', import.meta.url), 'utf8'));
const knowledge = { api, listings: [{ id: 'bag', description: 'Deals.' }], options: { bonus: { default: true } } };

/** The cursor is at the bar. */
function place(fields: string, top = '') {
  const text = pluginText('a', fields, top);
  return [
    EditorState.create({ doc: text.replace('|', ''), extensions: typescriptLanguage }),
    text.indexOf('|'),
  ] as const;
}

function offered(fields: string, top = ''): string[] {
  return (
    complete(new CompletionContext(...place(fields, top), true), knowledge)?.options.map(({ label }) => label) ?? []
  );
}

test('a plugin is offered every hook, and the fields that it lacks', () => {
  expect(offered('sc|')).toEqual(expect.arrayContaining([...HOOK_NAMES, 'rules', 'pieces']));
  expect(offered('|')).toContain('score');
  expect(offered('|')).not.toContain('id');
});

test.each([
  ['rules: { gr| }', 'gravity'],
  ['rules: { hold: false, | }', 'fadeAfter'],
  [`rules: { lockReset: '|' }`, 'step'],
  [`role: 'ro|'`, 'rotation'],
  [`use: ['|']`, 'bag'],
  ['pieces: [{ ed| }]', 'edgeColor'],
  ['options: { speed: { | } }', 'max'],
  ['score(event) { event.| }', 'points'],
  ...['draw', 'effect', 'play', 'music'].map((name) => ['tick(_, game) { game.| }', name]),
  [`tick(_, game) { game.draw('a', [{ | }]) }`, 'sprite'],
  [`tick(_, game) { game.draw('a', [], '|') }`, 'under'],
  ['tick(_, game) { game.effect({ | }) }', 'shake'],
  ['tick(_, game) { game.play(pop, { | }) }', 'pitch'],
  ['tick(_, game) { game.music({ | }) }', 'voices'],
  ['skin: { sounds: { | } }', 'hardDrop'],
  ['score(event) {\n event.|\n const a = 1;\n}', 'points'],
  ['rotate: (e, g) => { e.piece.ro| }', 'rotation'],
  ['rotate(_, g) { if (g.board.|) {} }', 'blocked'],
  ['tick(_, game) { game.board.get(0, 0)?.| }', 'tag'],
  ['tick(_, game) { game.queue[0].| }', 'paint'],
  ['tick(_, game) { game.stats.| }', 'lines'],
  ['tick(_, game) { game.options.| }', 'bonus'],
  ['tick(_, game) { game.after(1, () => game.|) }', 'announce'],
  ['tick(_, game) { game.setRules({ | }) }', 'gravity'],
  ['tick(_, game) { game.board.set(0, 0, { | }) }', 'glyph'],
  [`tick(_, game) { game.end('|') }`, 'won'],
  ['tick(_, game) { const b = game.board; b.| }', 'insertRow'],
  [`clear(event) { event.fall = '|' }`, 'sticky'],
  [`input(event) { if (event.action === '|') {} }`, 'hardDrop'],
  ['score(event) { for (const cell of event.removed) cell.| }', 'color'],
  ['setup(event) { event.pieces.map((piece) => piece.|) }', 'pivot'],
])('%s is offered %s', (fields, label) => {
  expect(offered(fields)).toContain(label);
});

test("a helper's parameters are known by their types, and other things are left alone", () => {
  expect(offered('', `function f(e: Events['lock']) { e.| }`)).toContain('lastMove');
  expect(offered('', 'function f(g: Game) { g.| }')).toContain('board');
  expect(offered('rotate(event) { event.| }')).toEqual(['from', 'turn', 'piece', 'kicks']);
  expect(offered('tick() { const a = b, b = a; a.| }')).toEqual([]);
  expect(offered('tick() { const a = { | }; }')).toEqual([]);
  expect(offered(`name: |`)).toEqual([]);
});

test('a name is explained in the words of its comment', () => {
  expect(explain(...place('tick(_, game) { game.ran|dom(); }'), knowledge)).toMatchObject({
    type: '(): number',
    doc: expect.stringContaining('seeded stream'),
  });
  expect(explain(...place('de|al() {}'), knowledge).doc).toContain('joins the queue');
});
