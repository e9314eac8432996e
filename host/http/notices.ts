export type Topic = 'mods';

/** Tells every process of a site, this one included, that something in the store has changed. */
export interface Notices {
  /** Resolves once this process's own listeners are done. */
  announce(topic: Topic): Promise<void>;
  listen(topic: Topic, listener: () => Promise<void>): void;
}

export function localNotices(): Notices {
  const listeners: [Topic, () => Promise<void>][] = [];
  return {
    async announce(topic) {
      await Promise.all(listeners.filter(([heard]) => heard === topic).map(([, listener]) => listener()));
    },
    listen(topic, listener) {
      listeners.push([topic, listener]);
    },
  };
}
