// All that an exported page would otherwise fetch, as a zip in base64. No plugin's text can end that early.
import { strFromU8, strToU8, unzipSync, type Zippable, zipSync } from 'fflate';
import type { AssetFiles } from '../assets.ts';
import { fromBase64, toBase64 } from '../base64.ts';
import type { ExportedGame } from './game.ts';

/** The id of the element that holds it. */
export const CARGO_ID = 'cargo';
const ASSETS = 'assets/';

export interface Cargo {
  game: ExportedGame;
  /** The game worker's script. */
  worker: Uint8Array;
  sandbox: Uint8Array;
  assets: AssetFiles;
}

/** The same files always give the same bytes. */
export function zip(files: Zippable): Uint8Array {
  return zipSync(files, { mtime: '2000-01-01T12:00' });
}

export function packCargo({ game, worker, sandbox, assets }: Cargo): string {
  const media = Object.fromEntries([...assets].map(([hash, bytes]) => [ASSETS + hash, bytes]));
  return toBase64(zip({ game: strToU8(JSON.stringify(game)), worker, sandbox, ...media }));
}

export function unpackCargo(text: string): Cargo {
  const { game, worker, sandbox, ...media } = unzipSync(fromBase64(text));
  const assets = new Map(Object.entries(media).map(([path, bytes]) => [path.slice(ASSETS.length), bytes]));
  return { game: JSON.parse(strFromU8(game)), worker, sandbox, assets };
}
