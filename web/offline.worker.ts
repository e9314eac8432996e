// The service worker. It keeps the client, and the plugins that were opened with their pictures and sounds,
// for when the server is out of reach. The studio is kept only for someone who has opened it.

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

/** An address that holds its file's hash. */
const HASHED = /^chunks\/|-[\da-f]{10}\.\w+$/;

const assets = new KeptAssets(ASSETS, `${ASSET}kept`);

function keptIn(cacheName: string, url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName, ignoreVary: true });
}

/** What the server gives, unless it is out of reach or failing and there is a copy. */
async function freshOr(fetching: Promise<Response>, kept: () => Promise<Response | undefined>): Promise<Response> {
  const response = await fetching.catch(() => undefined);
  if (response && response.status < 500) return response;
  return (await kept()) ?? fetching;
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

async function fetchListings(request: RequestInfo): Promise<Response> {
  const response = await fetch(request);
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

/** A hash names a plugin's source, and an upgraded server may compile that differently. */
function code(url: string): Promise<Response> {
  return freshOr(fetchCode(url), () => keptIn(PLUGINS, url));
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
    return freshOr(fetchListings(request), () => fromKept(new URL(request.url)));
  if (url === REVISION) return freshOr(fetch(request), async () => Response.json({ revision: 'kept' }));
  if (url.startsWith(CODE)) return code(url);
  if (url.startsWith(ASSET)) return assets.fetch(request, (work) => event.waitUntil(work));
  const path = url.slice(ROOT.length);
  if (![FILES, ...STUDIO].some((files) => files.includes(path))) return undefined;
  if (HASHED.test(path)) return keptIn(CLIENT, url).then((kept) => kept ?? fetch(request));
  return freshOr(fetch(request), () => keptIn(CLIENT, url));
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
