import { keyOf } from '../../core/api/listing-keys.ts';
import { builtIn } from '../game/built-in.ts';

/** Starts the service worker, and tells it of the plugins that were fetched before it could see them. */
export async function keepForOffline(): Promise<void> {
  if (!('serviceWorker' in navigator)) return;
  await navigator.serviceWorker.register('offline.worker.js');
  const { active } = await navigator.serviceWorker.ready;
  const { listings, plugins = [] } = builtIn;
  const paths = plugins.map(({ hash }) => `api/code/${hash}`);
  if (listings) paths.push(`api/listings?ids=${listings.map(keyOf)}`);
  for (const path of paths) active?.postMessage(new URL(path, location.href).href);
  new PerformanceObserver((list) => {
    for (const { name, workerStart } of list.getEntries() as PerformanceResourceTiming[])
      if (workerStart === 0 && name.includes('/api/')) active?.postMessage(name);
  }).observe({ type: 'resource', buffered: true });
}
