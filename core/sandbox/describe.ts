import { withManifest } from '../diagnostics/settle.ts';
import type { LoadedPlugin } from '../stack/manifest.ts';
import type { CompiledPlugin } from '../stack/source.ts';
import type { Sandbox } from './machine.ts';
import { PluginRunner } from './runner.ts';

/** Runs a plugin's top level in a sandbox of its own, to learn what it declares. Throws a `PluginFault`. */
export function describePlugin(sandbox: Sandbox, plugin: CompiledPlugin, budgetScale = 1): LoadedPlugin {
  const runner = new PluginRunner(sandbox, [plugin], [], budgetScale, () => 0);
  const manifest = runner.load();
  runner.machine.close();
  return withManifest(plugin, manifest);
}
