import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scan } from '../../../host/workers/scan.ts';
import { folderWith, pluginText } from '../../support/files.ts';

test('a look tells only what has changed, through an import too, and all of it to a stranger', () => {
  const folder = folderWith({
    'a.ts': pluginText('a', 'name', `import name from './name.json';`),
    'b.ts': pluginText('b', '', `import './late.ts';`),
    'c.ts': pluginText('c'),
    'name.json': '"One"',
  });
  let cursor: string | undefined;
  const look = () => {
    const names: Record<string, string | null> = {};
    for (let more = true; more; ) {
      const batch = scan({ folder, cursor });
      ({ cursor, more } = batch);
      for (const { id, plugin, shipped } of batch.changes) if (!shipped) names[id] = plugin?.manifest.name ?? null;
    }
    return names;
  };
  expect([look(), look()]).toEqual([{ a: 'One', c: 'c' }, {}]);
  writeFileSync(join(folder, 'name.json'), '"Second"');
  expect(look()).toEqual({ a: 'Second' });
  writeFileSync(join(folder, 'late.ts'), '');
  rmSync(join(folder, 'c.ts'));
  expect(look()).toEqual({ b: 'b', c: null });
  cursor = undefined;
  expect(look()).toEqual({ a: 'Second', b: 'b' });
});
