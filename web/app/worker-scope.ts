// What a service worker has, which the page's types lack.

interface Extendable {
  waitUntil(work: Promise<unknown>): void;
}
export interface Events {
  install: Extendable;
  activate: Extendable;
  message: Extendable & { data: unknown };
  fetch: Extendable & { request: Request; respondWith(response: Promise<Response>): void };
}
export const scope = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener<K extends keyof Events>(type: K, listener: (event: Events[K]) => void): void;
};
