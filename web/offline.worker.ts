// The service worker. It keeps the client and the plugins that were opened, for when the server is out of reach.
interface Extendable {
  waitUntil(work: Promise<unknown>): void;
}
interface Events {
  install: Extendable;
  activate: Extendable;
  message: Extendable & { data: unknown };
  fetch: Extendable & { request: Request; respondWith(response: Promise<Response>): void };
}
const scope = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener<K extends keyof Events>(type: K, listener: (event: Events[K]) => void): void;
};

/** Written in by the build, so that a new client is a new worker, which browsers install afresh. */
declare const BUILD: { hash: string; files: string[] };

const ROOT = scope.registration.scope;
const { hash: BUILD_HASH, files: FILES } = BUILD;
/** Written only on installing, so that it never holds parts of two builds. */
const CLIENT = `minosmith-${BUILD_HASH} ${ROOT}`;
const PLUGINS = `minosmith-plugins ${ROOT}`;
const LISTINGS = `${ROOT}api/plugins`;
const CODE = `${ROOT}api/code/`;

function keptIn(cacheName: string, url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName, ignoreVary: true });
}

/** What the server gives, unless it is out of reach or failing and there is a copy. */
async function freshOrKept(fetching: Promise<Response>, cacheName: string, url: string): Promise<Response> {
  const response = await fetching.catch(() => undefined);
  if (response && response.status < 500) return response;
  return (await keptIn(cacheName, url)) ?? fetching;
}

/** Code that is no longer listed goes, as no address can lead to it without the server. */
async function keepListings(response: Response): Promise<void> {
  const text = await response.clone().text();
  if (text === (await (await keptIn(PLUGINS, LISTINGS))?.text())) return;
  const listed = new Set([LISTINGS, ...JSON.parse(text).map(({ hash }: { hash: string }) => CODE + hash)]);
  const cache = await caches.open(PLUGINS);
  await cache.put(LISTINGS, response);
  for (const request of await cache.keys()) if (!listed.has(request.url)) await cache.delete(request);
}

async function fetchListings(request: RequestInfo): Promise<Response> {
  const response = await fetch(request);
  // A full disk must not cost the response.
  if (response.ok) await keepListings(response.clone()).catch(() => {});
  return response;
}

async function fetchCode(url: string): Promise<Response> {
  const response = await fetch(url, { cache: 'no-cache' });
  if (response.ok) await (await caches.open(PLUGINS)).put(url, response.clone()).catch(() => {});
  return response;
}

/** A hash names a plugin's source, and an upgraded server may compile that differently. */
function code(url: string): Promise<Response> {
  return freshOrKept(fetchCode(url), PLUGINS, url);
}

/** So that a new client never runs what an older server compiled, even with the server out of reach. */
async function renewCode(): Promise<void> {
  const cache = await caches.open(PLUGINS);
  const urls = (await cache.keys()).map(({ url }) => url).filter((url) => url.startsWith(CODE));
  await Promise.all(urls.map(async (url) => (await fetchCode(url)).ok || cache.delete(url)));
}

/** Nothing, for a request that is left to the browser. */
function answer(request: Request): Promise<Response> | undefined {
  const url = request.url.replace(/[?#].*/, '');
  if (request.method !== 'GET' || !url.startsWith(ROOT)) return undefined;
  if (url === LISTINGS) return freshOrKept(fetchListings(request), PLUGINS, url);
  if (url.startsWith(CODE)) return code(url);
  const path = url.slice(ROOT.length);
  if (!FILES.includes(path)) return undefined;
  // A chunk's name holds its hash.
  if (path.startsWith('chunks/')) return keptIn(CLIENT, url).then((kept) => kept ?? fetch(request));
  return freshOrKept(fetch(request), CLIENT, url);
}

async function install(): Promise<void> {
  const cache = await caches.open(CLIENT);
  await Promise.all([cache.addAll(FILES.map((path) => ROOT + path)), fetchListings(LISTINGS)]);
  await renewCode();
  await scope.skipWaiting();
}

async function dropOldClients(): Promise<void> {
  // Other sites may share the origin, under other paths.
  const ours = (await caches.keys()).filter((name) => name.startsWith('minosmith-') && name.endsWith(` ${ROOT}`));
  for (const name of ours) if (name !== CLIENT && name !== PLUGINS) await caches.delete(name);
}

scope.addEventListener('install', (event) => event.waitUntil(install()));
scope.addEventListener('activate', (event) => event.waitUntil(dropOldClients().then(() => scope.clients.claim())));
scope.addEventListener('message', (event) => {
  const url = String(event.data);
  if (url.startsWith(CODE)) event.waitUntil(keptIn(PLUGINS, url).then((kept) => kept ?? fetchCode(url)));
});
scope.addEventListener('fetch', (event) => {
  const response = answer(event.request);
  if (response) event.respondWith(response);
});

export {};
