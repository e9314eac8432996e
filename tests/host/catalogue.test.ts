import { symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Bot } from '../../core/bot/bot.ts';
import { resolveVariant } from '../../core/stack/resolve.ts';
import { Session } from '../../core/timeline/session.ts';
import { sandbox } from '../../host/package.ts';
import { openCatalogue, resolveLocal, scanFolder, shippedCatalogue } from '../../host/plugins/catalogue.ts';
import { loadPlugin } from '../../host/plugins/files.ts';
import { folderWith, pluginText } from '../support/files.ts';

function scan(files) {
  const { plugins, problems } = scanFolder(folderWith(files));
  return {
    ids: [...plugins.keys()],
    problems: Object.fromEntries(problems.map(({ path, message }) => [basename(path), message])),
  };
}

test('no shipped plugin is broken', () => {
  expect(shippedCatalogue().problems).toEqual([]);
});

test('files and folders are found at any depth, and what they import is not taken for a plugin', () => {
  const files = {
    'z.js': pluginText('z', '', `import './lib/help.js';`),
    'lib/help.ts': 'export const help: number = 1;',
    'deep/er/folder/index.ts': pluginText('folder', 'name', `import name from './name.json';`),
    'deep/er/folder/name.json': '"Folder"',
    'z.test.ts': 'not a plugin',
    'notes.txt': 'nor this',
  };
  expect(scan(files)).toEqual({ ids: ['folder', 'z'], problems: {} });
});

test('broken files are reported and skipped', () => {
  const files = {
    'good/index.ts': pluginText('good', '', `import './syntax.ts';`),
    'good/syntax.ts': '',
    'syntax.ts': 'export default {',
    'hook.ts': pluginText('hook', 'claer() {}'),
    'loop.ts': 'for (;;) {}',
    'twin.ts': pluginText('good'),
  };
  expect(scan(files)).toEqual({
    ids: ['good'],
    problems: {
      'syntax.ts': expect.stringContaining('syntax.ts:1: SyntaxError'),
      'hook.ts': expect.stringContaining(
        'hook.ts:2 in plugin "hook": there is no hook named "claer". Did you mean "clear"?',
      ),
      'loop.ts': expect.stringContaining('took too long'),
      'twin.ts': expect.stringContaining('Duplicate id'),
    },
  });
});

test.each(['../outside.ts', './link.ts', './linked/outside.ts'])(
  'importing %s from outside the folder is refused',
  (specifier) => {
    const root = folderWith({
      'outside.ts': 'export default 1;',
      'mod/index.ts': pluginText('mod', '', `import '${specifier}';`),
    });
    symlinkSync(join(root, 'outside.ts'), join(root, 'mod/link.ts'));
    symlinkSync(root, join(root, 'mod/linked'));
    expect(() => loadPlugin(join(root, 'mod'))).toThrow(/mod\/index.ts:2.*outside the plugin's own folder/);
  },
);

test('the order in which files are found does not change a hash', () => {
  const hash = (ids) => {
    const folder = folderWith(Object.fromEntries(ids.map((id, n) => [`${n}.ts`, pluginText(id)])));
    return resolveLocal('guideline+a+b+c', openCatalogue(folder)).hash;
  };
  expect(hash(['c', 'a', 'b'])).toBe(hash(['a', 'b', 'c']));
});

describe('a plugin with the id of a library', () => {
  const namesake = (id: string) => pluginText(id, 'setup(event, game) { game.stats.mine = 1; },');
  const idsOf = ({ entries }) => entries.map(({ plugin }) => plugin.manifest.id);
  function outcomeOf(stack) {
    const session = new Session(sandbox(), stack, { seed: 3 });
    const bot = new Bot(session, { framesPerPiece: 1 });
    while (!session.result && session.game.stats.pieces < 12) bot.step();
    session.close();
    return { ...session.game.stats, fault: session.result?.fault };
  }

  test('plays, and leaves the library to the shipped games', () => {
    const files = {
      'level.ts': namesake('level'),
      'garbage.ts': namesake('garbage'),
      'user.ts': pluginText('user', "use: ['garbage'],"),
    };
    const folder = folderWith(files);
    const catalogue = openCatalogue(folder);
    expect(catalogue.problems).toEqual([]);
    const usual = outcomeOf(resolveLocal('dig'));
    expect(outcomeOf(resolveLocal('dig', catalogue))).toEqual(usual);
    for (const stack of [
      resolveLocal('dig+level', catalogue),
      resolveLocal('dig+user', catalogue),
      resolveLocal(`dig+${join(folder, 'level.ts')}+${join(folder, 'garbage.ts')}`),
    ])
      expect(outcomeOf(stack)).toEqual({ ...usual, mine: 1 });
    expect(openCatalogue(folder).plugins.get('dig')).toBe(catalogue.plugins.get('dig'));
  });

  test('replaces the library if it provides its service', () => {
    const catalogue = openCatalogue(
      folderWith({ 'level.ts': pluginText('level', 'provides: { level: () => ({}) },') }),
    );
    expect(idsOf(resolveLocal('guideline', catalogue))).toEqual(idsOf(resolveLocal('guideline')));
    expect(catalogue.plugins.get('level').hash).not.toBe(shippedCatalogue().plugins.get('level').hash);
  });

  test('is named as the cause where it hides the library, as a draft does', () => {
    const draft = loadPlugin(join(folderWith({ 'level.ts': namesake('level') }), 'level.ts'));
    const known = new Map([...shippedCatalogue().plugins, ['level', draft]]);
    expect(() => resolveVariant('guideline', known)).toThrow('Give the plugin "level" another id');
  });
});
