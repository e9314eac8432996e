/** Counts requests. Processes that share one share their limits. */
export interface Limiter {
  /** Adds `cost` to the count for `key`, which starts again `windowMs` after its first. */
  count(key: string, cost: number, windowMs: number): Promise<{ count: number; resetMs: number }>;
}

export function localLimiter(now: () => number): Limiter {
  // A map keeps the order of insertion, so the windows that end first are at its front.
  const windows = new Map<string, { count: number; end: number }>();
  return {
    async count(key, cost, windowMs) {
      const time = now();
      for (const [old, { end }] of windows) {
        if (end > time) break;
        windows.delete(old);
      }
      let window = windows.get(key);
      if (!window || window.end <= time) {
        window = { count: 0, end: time + windowMs };
        windows.delete(key);
        windows.set(key, window);
      }
      window.count += cost;
      return { count: window.count, resetMs: window.end - time };
    },
  };
}
