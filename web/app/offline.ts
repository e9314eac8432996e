import { builtIn, namesSandbox } from '../game/built-in.ts';
import { firstFrame, isPlayPage } from '../game/quiet.ts';
import { loadSandbox } from '../game/server.ts';

/** Starts the service worker, and tells it of the plugins that came before it could see them. */
export async function keepForOffline(): Promise<void> {
  if (!('serviceWorker' in navigator)) return;
  // It fetches the whole client, which must not slow the game that is opening.
  if (isPlayPage()) await firstFrame;
  else if (namesSandbox()) await loadSandbox();
  await navigator.serviceWorker.register('offline.worker.js');
  const { active } = await navigator.serviceWorker.ready;
  for (const { hash } of builtIn.plugins ?? []) active?.postMessage(new URL(`api/code/${hash}`, location.href).href);
  new PerformanceObserver((list) => {
    for (const { name, workerStart } of list.getEntries() as PerformanceResourceTiming[])
      if (workerStart === 0 && name.includes('/api/')) active?.postMessage(name);
  }).observe({ type: 'resource', buffered: true });
}
