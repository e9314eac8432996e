import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../../host/package.ts';
import { startServer } from '../../support/cli.ts';
import { folderWith, pluginText } from '../../support/files.ts';
import { testSite } from '../../support/server.ts';
import { clientAt } from '../../support/server-client.ts';

const named = (name: string) => pluginText('fog', `name: '${name}'`);

function shows(client, name: string | undefined) {
  const nameOfFog = async () => (await client.get('/api/plugins')).body.find(({ id }) => id === 'fog')?.name;
  return expect.poll(nameOfFog).toBe(name);
}

test('the lobby follows files that are added, saved by rename, broken and removed', async () => {
  const site = await testSite({}, { 'spin.ts': 'for (;;);' });
  onTestFinished(site.close);
  const client = site.visitor();
  const folder = join(site.settings.plugins, 'deep', 'er');
  const file = join(folder, 'fog.ts');
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, named('One'));
  await shows(client, 'One');
  writeFileSync(`${file}~`, named('Two'));
  renameSync(`${file}~`, file);
  await shows(client, 'Two');
  writeFileSync(file, 'export default {');
  await shows(client, undefined);
  expect(site.logs.map(({ msg }) => /^Skipped .*?(\w+\.ts)\n/.exec(msg)?.[1])).toEqual(['spin.ts', 'fog.ts']);

  rmSync(site.settings.plugins, { recursive: true });
  renameSync(folderWith({ 'fog/index.ts': named('Three') }), site.settings.plugins);
  await shows(client, 'Three');
  rmSync(site.settings.plugins, { recursive: true });
  await shows(client, undefined);
});

test.each(['a folder that has none yet', 'a clone'])('./plugins is watched in %s', async (where) => {
  const cwd = folderWith();
  const isClone = where === 'a clone';
  if (isClone) {
    for (const name of ['dist', 'plugins', 'package.json'])
      cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  }
  const server = await startServer([], { cwd, cli: join(isClone ? cwd : ROOT, 'dist', 'cli.js') });
  onTestFinished(() => server.stop());
  mkdirSync(join(cwd, 'plugins'), { recursive: true });
  writeFileSync(join(cwd, 'plugins', 'fog.ts'), named('Dropped'));
  await shows(clientAt(server.url), 'Dropped');
});
