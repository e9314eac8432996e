import type { LoadedPlugin } from '../stack/manifest.ts';
import type { CompiledPlugin } from '../stack/source.ts';
import type { Sandbox } from './machine.ts';
import { Runner } from './runner.ts';

/** Runs a plugin's top level in a sandbox of its own, to learn what it declares. Throws a `PluginFault`. */
export function describePlugin(sandbox: Sandbox, plugin: CompiledPlugin, budgetScale = 1): LoadedPlugin {
  return { ...plugin, manifest: new Runner(sandbox, [plugin], [], budgetScale).load(0) };
}
