import { PluginFault } from '../../core/errors.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { findWords, locate } from '../../core/stack/places.ts';

/** The plugins that a command names. */
export class GivenPlugins {
  /** By id, in the order given. */
  readonly plugins = new Map<string, LoadedPlugin>();
  private readonly paths = new Map<string, string>();

  add(path: string, plugin: LoadedPlugin): LoadedPlugin {
    const { source, modules, manifest, hash } = plugin;
    const { id } = manifest;
    const twin = this.plugins.get(id);
    if (twin && twin.hash !== hash) {
      const reason = `duplicate id: ${this.paths.get(id)} is already called "${id}". Rename one.`;
      throw new PluginFault({
        kind: 'error',
        code: 'duplicate',
        values: { what: 'plugin', name: id },
        reason,
        plugin: id,
        ...locate(source, findWords(modules, ['id', id])),
      });
    }
    this.plugins.set(id, plugin);
    this.paths.set(id, path);
    return plugin;
  }
}
