// The bytes of drafts' pictures and sounds, by hash. They are in IndexedDB, as localStorage holds only about 5 MB.
import type { AssetFiles } from '../../../../core/assets.ts';

const DATABASE = 'minosmith-studio';
const FILES = 'assets';
const BY_TIME = 'keptAt';
/** A file is kept a moment before the draft that names it is, perhaps in another tab. */
const GRACE_MS = 24 * 3600 * 1000;

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function withFiles<T>(mode: IDBTransactionMode, work: (files: IDBObjectStore) => Promise<T> | T): Promise<T> {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES).createIndex(BY_TIME, 'keptAt');
  const database = await resultOf(opening);
  try {
    const transaction = database.transaction(FILES, mode);
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([work(transaction.objectStore(FILES)), done]))[0];
  } finally {
    database.close();
  }
}

export function writeFiles(given: AssetFiles): Promise<void> {
  return withFiles('readwrite', (files) => {
    for (const [hash, bytes] of given) files.put({ bytes, keptAt: Date.now() }, hash);
  });
}

export function readFile(hash: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  return withFiles('readonly', async (files) => (await resultOf(files.get(hash)))?.bytes);
}

export function removeUnused(isUsed: (hash: string) => boolean): Promise<void> {
  return withFiles('readwrite', async (files) => {
    const old = await resultOf(files.index(BY_TIME).getAllKeys(IDBKeyRange.upperBound(Date.now() - GRACE_MS)));
    for (const hash of old) if (!isUsed(String(hash))) files.delete(hash);
  });
}
