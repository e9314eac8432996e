/** Starts the service worker, and tells it of the plugins that were fetched before it could see them. */
export async function keepForOffline(): Promise<void> {
  if (!('serviceWorker' in navigator)) return;
  await navigator.serviceWorker.register('offline.worker.js');
  const { active } = await navigator.serviceWorker.ready;
  new PerformanceObserver((list) => {
    for (const { name, workerStart } of list.getEntries() as PerformanceResourceTiming[])
      if (workerStart === 0 && name.includes('/api/')) active?.postMessage(name);
  }).observe({ type: 'resource', buffered: true });
}
