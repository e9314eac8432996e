// Stored boards as the routes show them.
import type { Board, Row } from '../../core/api/scores.ts';
import type { StoredBoard, StoredScore } from '../store/boards.ts';
import { fail } from './endpoint.ts';
import { boardFor, hashOfVariant } from './library/stacks.ts';
import type { Site } from './site.ts';

export async function storedBoard({ store, library }: Site, hash: string): Promise<StoredBoard> {
  return library.boardNames.named(
    (await store.boards.find(hash)) ??
      fail(404, 'not-found', { what: 'board' }, 'There is no leaderboard with that hash.'),
  );
}

/** The board that a variant names today. */
export async function namedBoard({ library }: Site, variant: string): Promise<StoredBoard> {
  await library.prepare(variant);
  return boardFor(library.known, variant);
}

export function showBoard({ library }: Site, { hash, variant, ranking, statStyles, plugins }: StoredBoard): Board {
  return {
    hash,
    variant,
    ranking,
    ...(statStyles && { statStyles }),
    plugins,
    current: hashOfVariant(variant, library.known) === hash,
  };
}

/** For a list of many boards, as a mod's default options can be vast. */
export function withoutOptions(board: Board): Board {
  return { ...board, plugins: board.plugins.map((each) => ({ ...each, options: {} })) };
}

export function showRows(scores: StoredScore[], above = 0): Row[] {
  return scores.map(({ score }, index) => ({ ...score, rank: above + index + 1 }));
}
