// Finds the place in a plugin's source for what went wrong in the sandbox.
import { isRecord } from '../check.ts';
import { clarify, loopAt, resultAt } from '../diagnostics/clarify.ts';
import { causeOf, PluginFault, type Refusal, type UnplacedFault } from '../errors.ts';
import type { Manifest } from '../stack/manifest.ts';
import { findWords, type Place } from '../stack/places.ts';
import type { CompiledPlugin } from '../stack/source.ts';

/** The name under which QuickJS knows a file. Paths may hold anything, so it is given only numbers. */
export function traceName(plugin: number, file: number): string {
  return `<${plugin}.${file}>`;
}

/** The innermost place in a stack trace that lies in the files of the plugin at `index`. */
export function placeInTrace(plugins: readonly CompiledPlugin[], index: number, trace: string): Place | undefined {
  const found = [...trace.matchAll(/<(\d+)\.(\d+)>:(\d+)/g)].find(([, owner]) => Number(owner) === index);
  const module = found && plugins[index].modules[Number(found[2])];
  if (!module) return undefined;
  // JSON.parse names a line of the text that it was given.
  const inJson = /\.json$/i.test(module.path) ? /<input>:(\d+)/.exec(trace)?.[1] : undefined;
  return { path: module.path, line: Number(inJson ?? found[3]) };
}

/** The place in the stack of the innermost plugin in a stack trace. */
export function ownerOfTrace(plugins: readonly CompiledPlugin[], trace: string): number | undefined {
  const owner = Number(/<(\d+)\.\d+>:\d+/.exec(trace)?.[1]);
  return owner < plugins.length ? owner : undefined;
}

/** QuickJS does not say whose promise is waiting, so the source has to: the last plugin that may make one. */
export function findPromise(plugins: readonly CompiledPlugin[]): { index: number; place: Place } | undefined {
  return plugins
    .flatMap(({ modules }, index) => {
      const [place] = modules.flatMap(({ path, facts }) => (facts?.promise ? [{ path, line: facts.promise }] : []));
      return place ? [{ index, place }] : [];
    })
    .at(-1);
}

/** With no place, the hook is blamed. `manifest` is missing while the plugin is still loading. */
export function blame(fault: UnplacedFault, plugin: CompiledPlugin, manifest?: Manifest, place?: Place): PluginFault {
  const start = (fault.hook && manifest?.hooks[fault.hook]) || undefined;
  const found = place
    ? fault.kind === 'time'
      ? loopAt(plugin, place)
      : place
    : start && resultAt(plugin, fault, start);
  const id = fault.plugin ?? manifest?.id ?? plugin.modules[0].facts?.id;
  return new PluginFault(clarify({ ...fault, plugin: id }, plugin, found));
}

/** For a default export that is no sound plugin. */
export function blameDefinition(refusal: Refusal, plugin: CompiledPlugin, definition: unknown): PluginFault {
  const id = isRecord(definition) && typeof definition.id === 'string' ? definition.id.slice(0, 64) : undefined;
  const fault: UnplacedFault = { kind: 'error', ...causeOf(refusal), plugin: id };
  return new PluginFault(clarify(fault, plugin, findWords(plugin.modules, refusal.near)));
}
