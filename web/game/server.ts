// What the page fetches. Every address is relative, as the site may sit under a proxy's sub-path.
import type { Sandbox } from '../../core/sandbox/machine.ts';
import type { LoadedPlugin, Manifest } from '../../core/stack/manifest.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import { get } from './api.ts';
import { Listings } from './listings.ts';
import { WorkerClient } from './worker-client.ts';

const kept = new Map<string, Promise<unknown>>();

/** For what never changes. A failure is not kept. */
function getOnce<T>(path: string, read: (response: Response) => Promise<T>): Promise<T> {
  if (!kept.has(path)) {
    const loading = get(path).then(read);
    kept.set(path, loading);
    loading.catch(() => kept.delete(path));
  }
  return kept.get(path) as Promise<T>;
}

export function loadSandbox(): Promise<Sandbox> {
  return getOnce('sandbox.wasm', async (response) => WebAssembly.compile(await response.arrayBuffer()));
}

/** Of every plugin that this page has fetched. */
export const fetchedManifests: Manifest[] = [];

export function loadPlugin(hash: string): Promise<LoadedPlugin> {
  return getOnce(`api/code/${hash}`, async (response) => {
    const plugin: LoadedPlugin = await response.json();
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
  return new WorkerClient(await loadSandbox());
}
