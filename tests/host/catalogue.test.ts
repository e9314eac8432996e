import { symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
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
