// From a draft to all that its export is made of.
import type { Parts } from '../../../../core/export/files.ts';
import { assetsNeededBy, exportedGame, gameIdOf } from '../../../../core/export/game.ts';
import { gatherAssets } from '../../../assets/gather.ts';
import { loadCatalogue } from '../../../game/listings.ts';
import { loadStack, openWorker } from '../../../game/server.ts';
import { fetchFile } from '../../../ui/fetch-file.ts';
import type { DraftAssets } from '../assets/draft-assets.ts';
import { onBase } from '../base.ts';
import type { Draft } from '../drafts.ts';
import type { Installed } from '../starts.ts';

const PATIENCE_MS = 30_000;
/** The shipped ones come first. */
const MOST_SKINS = 9;

/** The draft as it is now, which the game beside the editor is not while it has a mistake. */
async function gameOf({ key, source, base }: Draft, { listings, games }: Installed): Promise<Parts['game']> {
  const compiler = await openWorker();
  const built = await compiler.call('build', source).finally(() => compiler.close());
  if ('message' in built) throw new Error(built.message);
  const { plugin, variant } = await onBase(built.plugin, listings, base, games[0]?.id ?? '');
  const offered = await loadCatalogue({ kind: 'skin', origin: 'host', limit: MOST_SKINS, listings: 'true' });
  return exportedGame({
    // A draft keeps its key when it is renamed, and two that began as one template have their own.
    id: gameIdOf('draft', key),
    variant,
    resolve: (each) => loadStack(each, listings, [plugin]),
    find: (id) => listings.lookup([plugin]).get(id)?.manifest,
    skins: offered.listings.filter(({ skin }) => skin),
  });
}

/** It fails rather than leave out a picture or a sound. */
export async function gatherParts(draft: Draft, installed: Installed, drafted: DraftAssets): Promise<Parts> {
  const [game, kit, sandbox] = await Promise.all([
    gameOf(draft, installed),
    fetchFile('export.json').then(async (file) => JSON.parse(await file.text())),
    fetchFile('sandbox.wasm').then((file) => file.arrayBuffer()),
    drafted.prepare(draft.source),
  ]);
  const needed = assetsNeededBy(game);
  const assets = await gatherAssets(needed, PATIENCE_MS);
  if (assets.size === needed.length) return { game, kit, sandbox: new Uint8Array(sandbox), assets };
  const paths = Object.entries(draft.source.assets ?? {}).flatMap(([path, hash]) => (assets.has(hash) ? [] : path));
  const lacking = paths.join(', ') || 'some pictures or sounds';
  throw new Error(`The game needs ${lacking}, which neither this browser nor the server gave.`);
}
