import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { SHIPPED_PLUGINS } from '../package.ts';
import { type Catalogue, openCatalogue, scanFolder } from '../plugins/catalogue.ts';

/** Changes whenever a file in or under `path` does. */
function stampOf(path: string, visited: Set<string>): string {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory()) return `${path} ${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}\n`;
    const real = realpathSync(path);
    if (visited.has(real)) return '';
    visited.add(real);
    return readdirSync(path)
      .filter((name) => !name.startsWith('.') && name !== 'node_modules')
      .map((name) => stampOf(join(path, name), visited))
      .join('');
  } catch {
    return '';
  }
}

/**
 * Undefined if nothing has changed since `stamp`. Looking again, unlike the system's notices, also
 * follows links, network drives and a folder that is made late or replaced whole.
 */
export function scan({
  folder,
  stamp,
}: {
  folder: string;
  stamp?: string;
}): (Catalogue & { stamp: string }) | undefined {
  const now = stampOf(folder, new Set());
  if (now === stamp) return undefined;
  if (!existsSync(folder)) return { ...openCatalogue(), stamp: now };
  // `openCatalogue` reads the shipped folder only once.
  const isShipped = realpathSync(folder) === realpathSync(SHIPPED_PLUGINS);
  return { ...(isShipped ? scanFolder(folder) : openCatalogue(folder)), stamp: now };
}
