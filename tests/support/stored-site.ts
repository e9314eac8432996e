import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { DATABASE_FILE } from '../../host/store/sqlite.ts';
import { folderWith } from './files.ts';

/** A database from tests/fixtures, such as 'site-3'. */
export function storedDatabase(name: string): Buffer {
  return gunzipSync(readFileSync(new URL(`../fixtures/${name}.db.gz`, import.meta.url)));
}

/** A new data folder that holds it. */
export function storedData(name: string): string {
  return folderWith({ [DATABASE_FILE]: storedDatabase(name) });
}
