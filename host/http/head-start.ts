// What a document carries or names, so that the game at its address needs no chain of requests.
import { listingsFor } from '../../core/api/browse.ts';
import { type Query, screenOf } from '../../core/query.ts';
import { parseVariant, printName } from '../../core/stack/variant.ts';
import { namedBoard } from './boards.ts';
import { builtClient } from './routes/files.ts';
import type { Site } from './site.ts';

const SCREENS_WITH_A_GAME = ['play', 'challenge', 'race', 'practice', 'replay', 'room', 'match', 'local'];
/** The page fetches whatever does not fit. */
const MOST_CHARACTERS = 128 * 1024;

export function preloadsFor(path: string, query: Query): string[] {
  if (!SCREENS_WITH_A_GAME.includes(screenOf(path, query))) return [];
  const { addresses, worker } = builtClient();
  return [
    `<link rel="preload" href="${addresses['sandbox.wasm']}" as="fetch" crossorigin>`,
    ...worker.map((address) => `<link rel="modulepreload" href="${address}">`),
  ];
}

/** The variant's listings and code, for web/game/built-in.ts. It throws a `Refusal` for one that cannot be played. */
export async function gameDataFor(site: Site, path: string, query: Query): Promise<string> {
  const { v } = query;
  if (!v || screenOf(path, query) !== 'play') return '';
  const { plugins } = await namedBoard(site, v);
  const { known } = site.library;
  let room = MOST_CHARACTERS;
  const fits = (json: string): boolean => {
    room -= json.length;
    return room >= 0;
  };
  const { listings } = listingsFor(parseVariant(v).map(printName), known.get, () => []);
  if (!listings.every((listing) => fits(JSON.stringify(listing)))) return '';
  const codes: string[] = [];
  for (const { hash } of plugins) {
    const code = await site.library.code(hash);
    if (code === undefined || !fits(code)) break;
    codes.push(code);
  }
  const json = `{"listings":${JSON.stringify(listings)},"plugins":[${codes}]}`;
  // With no "<" in it, no plugin's text can end the element.
  return `<script type="application/json" id="game">${json.replaceAll('<', '\\u003c')}</script>`;
}
