// Notices that files have changed, by polling. That sees a save by rename, a file that does not exist yet and a
// shared or virtual drive, each of which `fs.watch` misses somewhere, and a plugin has few files.
import { statSync } from 'node:fs';

const EVERY_MS = 40;

function stampOf(path: string): string {
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}` : 'missing';
  } catch {
    return 'unreadable';
  }
}

/**
 * Runs `read` now, and again whenever a path that it last touched has changed. It must touch a path before it
 * reads it, so that a save in between is not missed. Returns a function that stops the watching.
 */
export function watchReads(read: (touch: (path: string) => void) => void): () => void {
  const stamps = new Map<string, string>();
  let changed = false;
  const run = (): void => {
    changed = false;
    stamps.clear();
    read((path) => stamps.has(path) || stamps.set(path, stampOf(path)));
  };
  run();
  const timer = setInterval(() => {
    const fresh = [...stamps.keys()].map((path) => [path, stampOf(path)] as const);
    const moving = fresh.some(([path, stamp]) => stamps.get(path) !== stamp);
    for (const [path, stamp] of fresh) stamps.set(path, stamp);
    // A save is often several steps, such as emptying and then writing, so it is read once it lies still.
    if (moving) changed = true;
    else if (changed) run();
  }, EVERY_MS);
  return () => clearInterval(timer);
}
