// Stored boards as the routes show them.
import type { Board, Row } from '../../core/api/scores.ts';
import { RULES_VERSION } from '../../core/engine/rules.ts';
import type { Listing } from '../../core/stack/listing.ts';
import { resolveVariant } from '../../core/stack/resolve.ts';
import { parseVariant, printVariant } from '../../core/stack/variant.ts';
import type { StoredBoard, StoredScore } from '../store/boards.ts';
import type { RunJob } from '../workers/verify-run.ts';
import { fail } from './endpoint.ts';
import { hashOfVariant } from './library.ts';
import type { Site } from './site.ts';

/** The board that `variant` names today. */
export function boardFor({ library }: Site, variant: string): StoredBoard {
  const { hash, ranking, entries } = resolveVariant(variant, library.known);
  const plugins = entries.map(({ plugin, options }) => {
    const { id, name }: Listing = plugin.manifest;
    return { id, name, hash: plugin.hash, options };
  });
  return { hash, variant: printVariant(parseVariant(variant)), ranking, plugins, rulesVersion: RULES_VERSION };
}

export async function storedBoard({ store }: Site, hash: string): Promise<StoredBoard> {
  return (
    (await store.boards.find(hash)) ??
    fail(404, 'not-found', { what: 'board' }, 'There is no leaderboard with that hash.')
  );
}

export function showBoard({ library }: Site, { hash, variant, ranking, plugins }: StoredBoard): Board {
  return { hash, variant, ranking, plugins, current: hashOfVariant(variant, library.known) === hash };
}

export function showRows(scores: StoredScore[], above = 0): Row[] {
  return scores.map(({ score }, index) => ({ ...score, rank: above + index + 1 }));
}

/** The board's stack as it was, whatever has been edited since. */
export async function sourcesOf({ store }: Site, { plugins }: StoredBoard): Promise<RunJob['plugins']> {
  const loaded = await store.plugins.load(plugins.map(({ hash }) => hash));
  return plugins.map(({ hash, options }, index) => ({ hash, options, source: loaded[index].source }));
}
