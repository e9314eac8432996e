import type { ModFilter } from '../store/mods.ts';

export type Topic = 'mods';

/** Tells every process of a site, this one included, that something in the store has changed. */
export interface Notices {
  /** Resolves once this process's own listeners are done. With no `about`, anything may have changed. */
  announce(topic: Topic, about?: ModFilter): Promise<void>;
  listen(topic: Topic, listener: (about?: ModFilter) => Promise<void>): void;
}

export function localNotices(): Notices {
  const listeners: [Topic, (about?: ModFilter) => Promise<void>][] = [];
  return {
    async announce(topic, about) {
      await Promise.all(listeners.filter(([heard]) => heard === topic).map(([, listener]) => listener(about)));
    },
    listen(topic, listener) {
      listeners.push([topic, listener]);
    },
  };
}
