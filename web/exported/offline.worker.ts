// The service worker of an exported site. It keeps the one page, and shows that copy only if the host gives none.
import { PAGE } from '../../core/export/files.ts';
import { scope } from '../app/worker-scope.ts';

const ROOT = scope.registration.scope;
const CACHE = `minosmith.export ${ROOT}`;
const PATIENCE_MS = 3000;

/** Past the browser's own cache, which would hide a new version for as long as the host lets it. */
function fetchPage(): Promise<Response> {
  return fetch(PAGE, { cache: 'no-cache' });
}

/** A host may redirect index.html to its folder, and a page cannot be opened from a response that says so. */
function plain(response: Response): Response {
  return response.redirected ? new Response(response.body, response) : response;
}

async function keep(response: Response): Promise<void> {
  if (response.ok) await (await caches.open(CACHE)).put(PAGE, response);
}

async function freshOrKept(fetching: Promise<Response>): Promise<Response> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetching.catch(() => undefined), late]);
  if (fresh && fresh.status < 500) return fresh;
  return (await caches.match(PAGE, { cacheName: CACHE, ignoreVary: true })) ?? fetching;
}

scope.addEventListener('install', (event) =>
  event.waitUntil(
    fetchPage()
      .then(plain)
      .then(keep)
      .then(() => scope.skipWaiting()),
  ),
);
scope.addEventListener('activate', (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener('fetch', (event) => {
  const { method, mode, url } = event.request;
  if (method !== 'GET' || mode !== 'navigate' || ![ROOT, ROOT + PAGE].includes(url.replace(/[?#].*/, ''))) return;
  const fetching = fetchPage().then(plain);
  event.waitUntil(fetching.then((response) => keep(response.clone())).catch(() => {}));
  event.respondWith(freshOrKept(fetching));
});
