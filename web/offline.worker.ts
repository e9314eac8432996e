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

const ROOT = scope.registration.scope;
const CACHE = `minosmith-1 ${ROOT}`;
const SHELL = [
  '',
  'main.js',
  'main.css',
  'game.worker.js',
  'practice.worker.js',
  'replay.worker.js',
  'sandbox.wasm',
  'icon.svg',
  'api/plugins',
];
const NEVER_CHANGES = /^(chunks|api\/code)\//;

function pathOf(url: string): string | undefined {
  const path = url.startsWith(ROOT) ? url.slice(ROOT.length).replace(/[?#].*/, '') : undefined;
  return path !== undefined && (SHELL.includes(path) || NEVER_CHANGES.test(path)) ? path : undefined;
}

async function answer(path: string, request: RequestInfo = ROOT + path): Promise<Response> {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(ROOT + path, { ignoreVary: true });
  if (kept && NEVER_CHANGES.test(path)) return kept;
  try {
    const response = await fetch(request);
    // A full disk must not cost the response.
    if (response.ok) await cache.put(ROOT + path, response.clone()).catch(() => {});
    return kept && response.status >= 500 ? kept : response;
  } catch (error) {
    if (kept) return kept;
    throw error;
  }
}

/** Keeps a file and every script that it imports. */
async function keep(path: string, seen: Set<string>): Promise<void> {
  if (seen.has(path)) return;
  seen.add(path);
  const response = await answer(path);
  if (!path.endsWith('.js')) return;
  const imports = (await response.text()).matchAll(/"\.\/(?:chunks\/)?([\w.-]+-[A-Z\d]{8}\.js)"/g);
  await Promise.all([...imports].map(([, name]) => keep(`chunks/${name}`, seen)));
}

scope.addEventListener('install', (event) => {
  const seen = new Set<string>();
  event.waitUntil(Promise.all(SHELL.map((path) => keep(path, seen))).then(() => scope.skipWaiting()));
});
scope.addEventListener('activate', (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener('message', (event) => {
  const path = pathOf(String(event.data));
  if (path !== undefined) event.waitUntil(answer(path));
});
scope.addEventListener('fetch', (event) => {
  const path = pathOf(event.request.url);
  if (path !== undefined && event.request.method === 'GET') event.respondWith(answer(path, event.request));
});

export {};
