import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { BoardList, BoardPage } from '../../../core/api/scores.ts';
import type { StoredBoard } from '../../store/boards.ts';
import { inSlices } from '../../store/slices.ts';
import { bestsOf } from '../bests.ts';
import { namedBoard, showBoard, showRows, storedBoard, withoutOptions } from '../boards.ts';
import { withCarrying } from '../carry/show.ts';
import { fail, Routes } from '../endpoint.ts';
import { visitor } from '../identity.ts';
import { limit } from '../limits.ts';
import { replayOfRun, sendReplay } from '../replay-file.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

/** A cursor is a number and a key. On a board the number is a rank, so that no page has to count the rows above it. */
function readCursor(after: string | undefined): [number, string] | undefined {
  const [number, key] = after?.split('-') ?? [];
  return key === undefined ? undefined : [Number(number), key];
}

async function pageOf(site: Site, board: StoredBoard, query: z.infer<typeof schemas.paging>): Promise<BoardPage> {
  const [above, key] = readCursor(query.after) ?? [0, ''];
  const scores = await site.store.boards.rows(board.hash, query.limit + 1, key);
  const more = scores.splice(query.limit).length > 0;
  const next = more ? `${above + scores.length}-${scores.at(-1)?.key}` : null;
  return withCarrying(site, board, scores, { board: showBoard(site, board), rows: showRows(scores, above), next });
}

export function boardRoutes(site: Site): OpenAPIHono {
  const { boards, runs } = site.store;
  const routes = new Routes('Scores');

  routes.on(
    'GET /api/boards',
    {
      summary: 'Every leaderboard with a score, old ones too',
      query: schemas.paging.extend({ brief: z.enum(['true', 'false']).optional() }),
      reply: schemas.boardList,
    },
    async ({ query }) => {
      const found = await boards.played(query.limit + 1, readCursor(query.after));
      const more = found.splice(query.limit).length > 0;
      const shown: BoardList['boards'] = [];
      await inSlices(found, async ({ board, playedAt }) => {
        const whole = showBoard(site, await site.library.boardNames.named(board));
        shown.push({ ...(query.brief === 'true' ? withoutOptions(whole) : whole), playedAt });
      });
      return { boards: shown, next: more ? `${shown.at(-1)?.playedAt}-${shown.at(-1)?.hash}` : null };
    },
  );

  routes.on(
    'GET /api/board',
    {
      summary: "A page of a variant's current leaderboard",
      query: schemas.paging.extend({ variant: z.string() }),
      reply: schemas.boardPage,
    },
    async ({ query }) => pageOf(site, await namedBoard(site, query.variant), query),
  );

  routes.on(
    'GET /api/boards/:hash',
    {
      summary: 'A page of any leaderboard',
      params: z.object({ hash: schemas.hash }),
      query: schemas.paging,
      reply: schemas.boardPage,
    },
    async ({ params, query }) => pageOf(site, await storedBoard(site, params.hash), query),
  );

  routes.on(
    'GET /api/me/bests',
    { summary: "The player's best on each leaderboard", security: 'player', reply: schemas.bests },
    async ({ c }) => {
      const player = await visitor(site, c);
      return { bests: player ? await bestsOf(site, player.id) : [] };
    },
  );

  routes.on(
    'GET /api/scores/:id/replay',
    { summary: "A score's replay file", params: schemas.byId, reply: 'application/octet-stream' },
    async ({ c, params: { id } }) => {
      await limit(site, c, 'replays');
      const [stored, found] = [await boards.score(id), await runs.find(id)];
      if (!found || !(stored?.state === 'listed' || stored?.state === 'unranked'))
        fail(404, 'not-found', { what: 'score' }, 'There is no such score.');
      return sendReplay(site, c, await replayOfRun(site, await storedBoard(site, stored.board), found.run), id);
    },
  );

  return routes.app;
}
