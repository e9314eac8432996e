// Stored boards as the routes show them.

import type { Board, Row, Ticket } from '../../core/api/scores.ts';
import type { StoredBoard, StoredScore } from '../store/boards.ts';
import { readPage } from '../store/paging.ts';
import type { Period } from '../store/periods.ts';
import { TICKET_LIFE_MS } from '../store/runs.ts';
import { fail } from './endpoint.ts';
import { boardFor, earnsCoins, hashOfVariant } from './library/stacks.ts';
import type { Site } from './site.ts';

export async function storedBoard({ store, library }: Site, hash: string): Promise<StoredBoard> {
  return library.boardNames.named(
    (await store.boards.find(hash)) ??
      fail(404, 'not-found', { what: 'board' }, 'There is no leaderboard with that hash.'),
  );
}

/** The board that a variant names today. */
export async function namedBoard({ library }: Pick<Site, 'library'>, variant: string): Promise<StoredBoard> {
  await library.prepare(variant);
  return boardFor(library.known, variant);
}

export function noScore(): never {
  return fail(404, 'not-found', { what: 'score' }, 'There is no such score.');
}

/** One that anyone may see, so not removed and not under a ban. */
export async function publicScore({ store }: Site, id: string): Promise<StoredScore> {
  const stored = await store.boards.score(id);
  return stored?.state === 'listed' || stored?.state === 'unranked' ? stored : noScore();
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

/** A cursor is a number and a key. On a board the number is a rank, so that no page has to count the rows above it. */
export function readCursor(after: string | undefined): [number, string] | undefined {
  const [number, key] = after?.split('-') ?? [];
  return key === undefined ? undefined : [Number(number), key];
}

/** With a `period`, each player has one row. */
export async function pageOfRows(
  { store }: Site,
  board: string,
  { limit, after }: { limit: number; after?: string },
  period?: Period,
): Promise<{ scores: StoredScore[]; rows: Row[]; next: string | null }> {
  const [above, key] = readCursor(after) ?? [0, ''];
  const read = (count: number) => store.boards.rows(board, count, key, period);
  const { found: scores, next } = await readPage(limit, read, (last) => `${above + limit}-${last.key}`);
  return { scores, rows: showRows(scores, above), next };
}

export async function issueTickets(
  site: Site,
  player: string,
  board: StoredBoard,
  count: number,
  seed?: number,
): Promise<Ticket[]> {
  const earns = site.settings.shop === 'on' && earnsCoins(board, site.library.own);
  const now = site.now();
  const tickets = await site.store.runs.issue(player, board, count, earns, now, seed);
  return tickets.map(({ id, seed }) => ({ id, seed, hash: board.hash, earns, expiresAt: now + TICKET_LIFE_MS }));
}
