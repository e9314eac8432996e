// What the page fetches. Every address is relative, as the site may sit under a proxy's sub-path.
import type { Sandbox } from '../../core/sandbox/machine.ts';
import type { LoadedPlugin, Manifest } from '../../core/stack/manifest.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import { get } from './api.ts';
import { builtIn, fileAt } from './built-in.ts';
import { Listings } from './listings.ts';
import { lookForUpgrade } from './upgrade.ts';
import { newWorker, WorkerClient } from './worker-client.ts';

const kept = new Map<string, Promise<unknown>>();

/** For what never changes. A failure is not kept. */
function once<T>(key: string, load: () => Promise<T>): Promise<T> {
  if (!kept.has(key)) {
    const loading = load();
    kept.set(key, loading);
    loading.catch(() => kept.delete(key));
  }
  return kept.get(key) as Promise<T>;
}

export function loadSandbox(): Promise<Sandbox> {
  return once('sandbox', async () => {
    const response = await get(fileAt('sandbox.wasm'), { cache: 'default' }).catch((error) => {
      void lookForUpgrade();
      throw error;
    });
    return WebAssembly.compile(await response.arrayBuffer());
  });
}

/** Of every plugin that this page has fetched. */
export const fetchedManifests: Manifest[] = [];

export function loadPlugin(hash: string): Promise<LoadedPlugin> {
  return once(hash, async () => {
    const plugin: LoadedPlugin =
      builtIn.plugins?.find((each) => each.hash === hash) ?? (await (await get(`api/code/${hash}`)).json());
    fetchedManifests.push(plugin.manifest);
    return plugin;
  });
}

export async function withCode(stack: Stack<{ hash: string } | LoadedPlugin>): Promise<Stack> {
  const entries = stack.entries.map(async ({ plugin, options }) => ({
    plugin: 'modules' in plugin ? plugin : await loadPlugin(plugin.hash),
    options,
  }));
  return { ...stack, entries: await Promise.all(entries) };
}

export async function loadStack(
  variant: string,
  listings = new Listings(),
  drafts: readonly LoadedPlugin[] = [],
): Promise<Stack> {
  return withCode(await listings.resolve(variant, drafts));
}

/** A worker of the caller's own, to close when done. */
export async function openWorker(): Promise<WorkerClient> {
  // It starts while the sandbox is still on its way.
  const early = newWorker();
  try {
    return new WorkerClient(await loadSandbox(), early);
  } catch (error) {
    early.terminate();
    throw error;
  }
}
