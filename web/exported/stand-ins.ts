// The build puts these in the place of the browser's own, so the client's code runs unchanged with no server behind it.
import { idsIn, listingsFor, type Offered, pageOf, Search } from '../../core/api/browse.ts';
import type { CatalogueQuery } from '../../core/api/catalogue.ts';
import type { Failure } from '../../core/api/site.ts';
import { cargo } from './cargo.ts';

const { game, assets, sandbox, worker } = cargo;
const NOT_HERE: Failure = { error: 'That is not part of this game.', code: 'not-found', values: { what: 'route' } };

/** A skin is all that a player can choose here. */
const skins = new Map<string, Offered>(
  game.skins.map((skin) => [
    skin.id,
    { manifest: { ...skin, origin: 'host', publisher: null }, shipped: true, bytes: 0 },
  ]),
);
const find = (id: string): Offered | undefined => skins.get(id);

function catalogue(fields: URLSearchParams): object {
  const query: CatalogueQuery = { ...Object.fromEntries(fields), limit: Number(fields.get('limit')) || undefined };
  const search = new Search(query);
  for (const [id, skin] of skins) if (query.ids === undefined || idsIn(query.ids).includes(id)) search.consider(skin);
  return pageOf(search.found, query, find);
}

function answer(address: string): object | undefined {
  const [path, query] = address.split('?');
  const fields = new URLSearchParams(query);
  const hash = path.slice(path.lastIndexOf('/') + 1);
  if (path === 'sandbox.wasm') return sandbox;
  if (path === 'api/listings') return listingsFor(idsIn(fields.get('ids') ?? ''), find, () => []);
  if (path === 'api/catalogue') return catalogue(fields);
  if (path === 'api/catalogue/revision') return { revision: game.stack.hash };
  if (path.startsWith('api/code/')) return game.plugins.find((plugin) => plugin.hash === hash);
  return path.startsWith('api/assets/') ? assets.get(hash) : undefined;
}

/** As a server with games and nothing else would answer: no accounts, no ranking, no rooms. */
export async function fetch(address: string): Promise<Response> {
  const found = answer(address);
  if (found instanceof Uint8Array) return new Response(found as Uint8Array<ArrayBuffer>);
  return new Response(JSON.stringify(found ?? NOT_HERE), { status: found ? 200 : 404 });
}

const script = URL.createObjectURL(new Blob([worker as Uint8Array<ArrayBuffer>], { type: 'text/javascript' }));

/** A classic script in a blob is the one kind of worker that a page on disk, or in a sandboxed frame, may start. */
export class Worker extends globalThis.Worker {
  constructor() {
    super(script);
  }
}
