// What the page fetches. Every address is relative, as the site may sit under a proxy's sub-path.
import type { Sandbox } from '../../core/sandbox/machine.ts';
import { catalogueOfListings, type Listing } from '../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { resolveVariant, type Stack } from '../../core/stack/resolve.ts';
import { get } from './api.ts';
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

export async function loadListings(): Promise<Listing[]> {
  return (await get('api/plugins')).json();
}

export function loadPlugin(hash: string): Promise<LoadedPlugin> {
  return getOnce(`api/code/${hash}`, (response) => response.json());
}

/** `drafts` are plugins that the server does not have. Each shadows a listing with its id. */
export async function loadStack(
  variant: string,
  listings: readonly Listing[],
  drafts: readonly LoadedPlugin[] = [],
): Promise<Stack> {
  const known = new Map<string, LoadedPlugin | { hash: string; manifest: Listing }>(catalogueOfListings(listings));
  for (const draft of drafts) known.set(draft.manifest.id, draft);
  const stack = resolveVariant(variant, known);
  const entries = stack.entries.map(async ({ plugin, options }) => ({
    plugin: 'modules' in plugin ? plugin : await loadPlugin(plugin.hash),
    options,
  }));
  return { ...stack, entries: await Promise.all(entries) };
}

/** A worker of the caller's own, to close when done. */
export async function openWorker(): Promise<WorkerClient> {
  return new WorkerClient(await loadSandbox());
}
