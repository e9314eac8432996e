// Files that outlast a power cut.
import { open, rename } from 'node:fs/promises';
import { dirname } from 'node:path';

async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

/** Renames `partial` to `file`, which is then on the disk whole, name and all. */
export async function putInPlace(partial: string, file: string): Promise<void> {
  await sync(partial, 'r+');
  await rename(partial, file);
  // Windows cannot sync a folder, and has no need to.
  if (process.platform !== 'win32') await sync(dirname(file), 'r');
}
