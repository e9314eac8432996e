// The service worker. It keeps the client, and the plugins that were opened with their pictures and sounds,
// so that a second visit waits for no server. The studio is kept only for someone who has opened it.

import { idsIn, listingsFor, type Offered, pageOf, Search } from '../core/api/browse.ts';
import { type CatalogueQuery, type ListingsReply, MOST_CARDS } from '../core/api/catalogue.ts';
import { findIn, keyOf } from '../core/api/listing-keys.ts';
import type { SiteListing } from '../core/api/mods.ts';
import { type Events, scope } from './app/worker-scope.ts';
import { KeptAssets } from './assets/offline.ts';

/** Written in by the build, so that a new client is a new worker, which browsers install afresh. */
declare const BUILD: { hash: string; files: string[]; studio: [page: string[], tools: string[]] };

const ROOT = scope.registration.scope;
const { hash: BUILD_HASH, files: FILES, studio: STUDIO } = BUILD;
/** Each build has its own. It is written on installing, and when the studio is first opened. */
const CLIENT = `minosmith-${BUILD_HASH} ${ROOT}`;
const PLUGINS = `minosmith-plugins ${ROOT}`;
const ASSETS = `minosmith-assets ${ROOT}`;
/** Where the listings that have been seen are kept, as one list. Minosmith 0.1 kept the whole of it there. */
const KEPT_LISTINGS = `${ROOT}api/plugins`;
const LISTINGS = `${ROOT}api/listings`;
const CATALOGUE = `${ROOT}api/catalogue`;
const REVISION = `${CATALOGUE}/revision`;
const CODE = `${ROOT}api/code/`;
const ASSET = `${ROOT}api/assets/`;

const HASHED_ENTRY = /-[\da-f]{10}\.\w+$/;
const PATIENCE_MS = 1500;
/** The copy lists only what has been played, which would mislead on a connection that is merely slow. */
const CATALOGUE_PATIENCE_MS = 5000;

type Kept = () => Promise<Response | undefined>;

const assets = new KeptAssets(ASSETS, `${ASSET}kept`);

function keptIn(cacheName: string, url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName, ignoreVary: true });
}

/** An answer is overdue, so those that follow it are not waited for. */
let hangs = false;

/** What the server gives, unless there is a copy and the server is out of reach, failing, or slower than `patienceMs`. */
async function freshOr(fetching: Promise<Response>, kept: Kept, patienceMs?: number): Promise<Response> {
  const answered = fetching.catch(() => undefined).finally(() => (hangs = false));
  let timer: ReturnType<typeof setTimeout> | undefined;
  const overdue = new Promise<undefined>((resolve) => {
    const giveUp = (): void => {
      hangs = true;
      resolve(undefined);
    };
    if (patienceMs !== undefined) timer = setTimeout(giveUp, hangs ? 0 : patienceMs);
  });
  const response = await Promise.race([answered, overdue]);
  clearTimeout(timer);
  if (response && response.status < 500) return response;
  return (await kept()) ?? fetching;
}

/**
 * The request's cache mode says how fresh the answer must be. 'no-cache', which a reload has too, waits a little for the
 * server, and 'reload' waits as long as it takes. Any other takes the copy, and the page looks for news afterwards.
 */
async function asAsked(
  { cache }: Request,
  fresh: () => Promise<Response>,
  kept: Kept,
  patienceMs = PATIENCE_MS,
): Promise<Response> {
  if (cache === 'reload') return freshOr(fresh(), kept);
  return cache === 'no-cache' ? freshOr(fresh(), kept, patienceMs) : ((await kept()) ?? fresh());
}

/** The kept document follows the site's name. That of another build is left to that build's worker. */
async function fetchDocument(request: Request): Promise<Response> {
  if (request.mode === 'navigate' || request.url !== ROOT) return fetch(request);
  const response = await fetch(ROOT, { cache: 'no-cache' });
  const text = await response.clone().text();
  if (FILES.every((path) => !HASHED_ENTRY.test(path) || text.includes(path)))
    await (await caches.open(CLIENT)).put(ROOT, response.clone()).catch(() => {});
  return response;
}

async function keptListings(): Promise<Map<string, SiteListing>> {
  const listings: SiteListing[] = (await (await keptIn(PLUGINS, KEPT_LISTINGS))?.json()) ?? [];
  return new Map(listings.map((listing) => [keyOf(listing), listing]));
}

/** The code of a version that is no longer listed goes, as no address can lead to it without the server. */
async function keepListings({
  listings,
  unknown = [],
}: Pick<ListingsReply, 'listings'> & Partial<ListingsReply>): Promise<void> {
  const [before, cache] = [await keptListings(), await caches.open(PLUGINS)];
  const isNews = (listing: SiteListing): boolean =>
    JSON.stringify(listing) !== JSON.stringify(before.get(keyOf(listing)));
  if (!listings.some(isNews) && !unknown.some(([id]) => before.has(id))) return;
  const after = new Map([...before, ...listings.map((listing) => [keyOf(listing), listing] as const)]);
  for (const [id] of unknown) after.delete(id);
  const pinned = new Set([...after.values()].flatMap(({ pins = {} }) => Object.values(pins)));
  for (const [id, listing] of before)
    if (pinned.has(listing.hash) && after.get(id)?.hash !== listing.hash)
      after.set(`${listing.id}@${listing.hash}`, { ...listing, superseded: true });
  await cache.put(KEPT_LISTINGS, Response.json([...after.values()]));
  const listed = new Set([...after.values()].map(({ hash }) => hash));
  for (const { hash } of before.values()) if (!listed.has(hash)) await cache.delete(CODE + hash);
}

let keeping: Promise<void> = Promise.resolve();

async function fetchListings(url: string): Promise<Response> {
  const response = await fetch(url, { cache: 'no-cache' });
  if (!response.ok) return response;
  const reply = await response.clone().json();
  // One at a time, so that none undoes another. A full disk must not cost the response.
  keeping = keeping.then(() => keepListings(reply)).catch(() => {});
  await keeping;
  return response;
}

/** The server's answer, were its plugins those that have been kept. Nothing if one that is asked for is not. */
async function fromKept({ pathname, searchParams }: URL): Promise<Response | undefined> {
  const kept = await keptListings();
  if (kept.size === 0) return undefined;
  const find = (id: string): Offered | undefined => {
    const manifest = findIn(kept, id);
    return manifest && { manifest, shipped: false, bytes: 0 };
  };
  const query: CatalogueQuery = {
    ...Object.fromEntries(searchParams),
    limit: Number(searchParams.get('limit')) || undefined,
  };
  const ids = query.ids === undefined ? [...kept.keys()].filter((id) => !id.includes('@')).sort() : idsIn(query.ids);
  if (pathname === new URL(LISTINGS).pathname) {
    const reply = listingsFor(ids, find, () => []);
    return reply.unknown.length === 0 ? Response.json(reply) : undefined;
  }
  const search = new Search(query);
  // The studio has seen the listings of many plugins whose code it never fetched.
  const opened = new Set((await (await caches.open(PLUGINS)).keys()).map(({ url }) => url));
  const isOffered = (id: string): boolean => query.ids !== undefined || opened.has(CODE + kept.get(id)?.hash);
  for (const offered of ids.filter(isOffered).flatMap((id) => find(id) ?? [])) search.consider(offered);
  return Response.json(pageOf(search.found, query, find));
}

async function fetchCode(url: string): Promise<Response> {
  const response = await fetch(url, { cache: 'no-cache' });
  if (response.ok) await (await caches.open(PLUGINS)).put(url, response.clone()).catch(() => {});
  return response;
}

/** So that a new client never runs what an older server compiled, even with the server out of reach. */
async function renewPlugins(): Promise<void> {
  const cache = await caches.open(PLUGINS);
  const urls = new Set((await cache.keys()).map(({ url }) => url).filter((url) => url.startsWith(CODE)));
  const opened = [...(await keptListings())].flatMap(([id, { hash }]) => (urls.has(CODE + hash) ? id : []));
  const renewed = new Map<string, SiteListing>();
  for (let first = 0; first < opened.length; first += MOST_CARDS) {
    const response = await fetch(`${LISTINGS}?ids=${opened.slice(first, first + MOST_CARDS)}`, { cache: 'no-cache' });
    // A refusal has no listings, and so fails the installing, which the browser tries again.
    for (const listing of ((await response.json()) as ListingsReply).listings)
      renewed.set(CODE + listing.hash, listing);
  }
  await cache.put(KEPT_LISTINGS, Response.json([...renewed.values()]));
  await Promise.all([...urls].map(async (url) => (renewed.has(url) && (await fetchCode(url)).ok) || cache.delete(url)));
}

/** Nothing, for a request that is left to the browser. */
function answer(event: Events['fetch']): Promise<Response> | undefined {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, '');
  if (request.method !== 'GET' || !url.startsWith(ROOT)) return undefined;
  if (url === LISTINGS || url === CATALOGUE)
    return asAsked(
      request,
      () => fetchListings(request.url),
      () => fromKept(new URL(request.url)),
      url === CATALOGUE ? CATALOGUE_PATIENCE_MS : PATIENCE_MS,
    );
  if (url === REVISION) return freshOr(fetch(request), async () => Response.json({ revision: 'kept' }));
  // A hash names a plugin's source, and an upgraded server may compile that differently.
  if (url.startsWith(CODE))
    return asAsked(
      request,
      () => fetchCode(url),
      () => keptIn(PLUGINS, url),
    );
  if (url.startsWith(ASSET)) return assets.fetch(request, (work) => event.waitUntil(work));
  const path = url.slice(ROOT.length);
  if (![FILES, ...STUDIO].some((files) => files.includes(path))) return undefined;
  const kept: Kept = () => keptIn(CLIENT, url);
  if (url === ROOT) return asAsked(request, () => fetchDocument(request), kept);
  // The studio's tools have no hash in their names, so it and they come from the server while there is one.
  const isFixed = FILES.includes(path) || path.startsWith('chunks/') || HASHED_ENTRY.test(path);
  return isFixed ? kept().then((copy) => copy ?? fetch(request)) : freshOr(fetch(request), kept, PATIENCE_MS);
}

/** The page comes first, as it works without the type checker and the export. Each is kept whole or not at all. */
async function keepStudio(): Promise<void> {
  const cache = await caches.open(CLIENT);
  for (const files of STUDIO)
    if (!(await keptIn(CLIENT, ROOT + files[0]))) await cache.addAll(files.map((path) => ROOT + path));
}

async function install(): Promise<void> {
  const cache = await caches.open(CLIENT);
  await cache.addAll(FILES.map((path) => ROOT + path));
  if (await caches.match(`${ROOT}studio`, { ignoreVary: true })) await keepStudio();
  await renewPlugins();
  await scope.skipWaiting();
}

async function dropOldClients(): Promise<void> {
  // Other sites may share the origin, under other paths.
  const ours = (await caches.keys()).filter((name) => name.startsWith('minosmith-') && name.endsWith(` ${ROOT}`));
  for (const name of ours) if (![CLIENT, PLUGINS, ASSETS].includes(name)) await caches.delete(name);
}

scope.addEventListener('install', (event) => event.waitUntil(install()));
scope.addEventListener('activate', (event) => event.waitUntil(dropOldClients().then(() => scope.clients.claim())));
scope.addEventListener('message', (event) => {
  const url = String(event.data);
  if (url === 'studio') event.waitUntil(keepStudio());
  else if (url.startsWith(CODE)) event.waitUntil(keptIn(PLUGINS, url).then((kept) => kept ?? fetchCode(url)));
  else if (url.startsWith(ASSET)) event.waitUntil(assets.fetch(new Request(url), (work) => event.waitUntil(work)));
  else if ([LISTINGS, CATALOGUE].includes(url.split('?')[0])) event.waitUntil(fetchListings(url));
});
scope.addEventListener('fetch', (event) => {
  const response = answer(event);
  if (response) event.respondWith(response);
});
