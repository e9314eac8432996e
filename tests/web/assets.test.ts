import { zipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { KeptAssets } from '../../web/assets/offline.ts';
import { renameFile } from '../../web/pages/studio/file-edits.ts';
import { sourceOf } from '../../web/pages/studio/files.ts';
import { gemFiles, inFolder } from '../support/asset-plugin.ts';
import { png } from '../support/media.ts';

test('a rename follows imports from every folder, and leaves a namesake and other text alone', () => {
  const files = {
    'index.ts': `import a from './gem.png'; import b from "./parts/gem.png"; const note = './gem.png';`,
    'parts/more.ts': "export { default } from '../gem.png'; import b from './gem.png';",
  };
  const source = { entry: 'index.ts', files, assets: { 'gem.png': '1', 'parts/gem.png': '2' } };
  expect(renameFile(source, 'gem.png', 'art/ruby.png')).toEqual({
    entry: 'index.ts',
    files: {
      'index.ts': `import a from './art/ruby.png'; import b from "./parts/gem.png"; const note = './gem.png';`,
      'parts/more.ts': "export { default } from '../art/ruby.png'; import b from './gem.png';",
    },
    assets: { 'art/ruby.png': '1', 'parts/gem.png': '2' },
  });
  expect(() => renameFile(source, 'gem.png', 'Parts/Gem.png')).toThrow('already');
});

test('a zip opens without a screenshot that breaks a limit, and is refused for an imported picture that does', async () => {
  const open = (more) => {
    const files = Object.entries({ ...gemFiles('gems'), ...more }).map(([path, content]) => [
      path,
      Buffer.from(content),
    ]);
    return sourceOf([new File([zipSync(inFolder('gems', Object.fromEntries(files)))], 'gems.zip')]);
  };
  expect(Object.keys((await open({ 'shot.png': png(3000, 1) })).assets)).toEqual(['gem.png', 'sounds/pop.wav']);
  await expect(open({ 'gem.png': png(3000, 1) })).rejects.toThrow('"gem.png" is 3000 by 1 pixels');
});

test('the offline copies that were used longest ago make room, across restarts, and a private file is not kept', async () => {
  const stored = new Map<string, Response>();
  const cache = {
    match: async (url) => stored.get(url)?.clone(),
    put: async (url, response) => stored.set(url, response),
    delete: async (url) => stored.delete(url),
    keys: async () => [...stored.keys()].map((url) => ({ url })),
  };
  vi.stubGlobal('caches', { ...cache, open: async () => cache });
  vi.stubGlobal('fetch', async ({ url }) => {
    const headers = { 'Cache-Control': url === 'private' ? 'no-store' : 'immutable' };
    return new Response(new Uint8Array(100_000), { headers });
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  for (const url of ['a', 'b', 'c', 'a', 'private', 'd']) {
    const work = [];
    await new KeptAssets('cache', 'list', 300_000).fetch({ url }, (each) => work.push(each));
    await Promise.all(work);
  }
  expect([...stored.keys()].sort()).toEqual(['a', 'c', 'd', 'list']);
});
