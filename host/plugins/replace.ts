// A plugin replaces the shipped one that has its id. A library is the exception, as other shipped plugins need its service.
// If the newcomer does not provide that, the two only share a name: the library stays as `ID-library`, and its users follow.
import { compileSource } from '../../core/compiler/compile.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import type { LoadedPlugin, Manifest } from '../../core/stack/manifest.ts';
import { sandbox } from '../package.ts';
import { assetsOf, keepAssets } from './assets.ts';

type Plugins = ReadonlyMap<string, LoadedPlugin>;

/** By the original's hash and the changes. A scan tells that a plugin is unchanged by its being the same object. */
const amendments = new Map<string, LoadedPlugin>();

/** The change is in its source, so that a replay which holds it needs nothing more. */
function amended(plugin: LoadedPlugin, changes: Partial<Pick<Manifest, 'id' | 'use'>>): LoadedPlugin {
  const { hash, source } = plugin;
  const text = `import plugin from ${JSON.stringify(`./${source.entry}`)};
export default { ...plugin, ...${JSON.stringify(changes)} };`;
  let found = amendments.get(hash + text);
  if (!found) {
    const entry = `amends-${hash.slice(0, 8)}.js`;
    found = describePlugin(sandbox(), compileSource({ ...source, entry, files: { ...source.files, [entry]: text } }));
    keepAssets(found.source, assetsOf([plugin]));
    amendments.set(hash + text, found);
  }
  return found;
}

const servesItsId = ({ manifest }: LoadedPlugin): boolean => manifest.provides?.includes(manifest.id) ?? false;

export function withReplacements(base: Plugins, own: Plugins): Plugins {
  const plugins = new Map(base);
  const moved = new Map<string, string>();
  for (const [id, plugin] of own) {
    const library = base.get(id);
    if (!library || !servesItsId(library) || servesItsId(plugin)) continue;
    moved.set(id, `${id}-library`);
    plugins.set(`${id}-library`, amended(library, { id: `${id}-library` }));
  }
  for (const [id, plugin] of base) {
    const { use } = plugin.manifest;
    if (!own.has(id) && use.some(([used]) => moved.has(used)))
      plugins.set(id, amended(plugin, { use: use.map(([used, options]) => [moved.get(used) ?? used, options]) }));
  }
  return new Map([...plugins, ...own]);
}
