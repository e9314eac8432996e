import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { BoardList, BoardPage } from '../../../core/api/scores.ts';
import type { StoredBoard } from '../../store/boards.ts';
import { readPage } from '../../store/paging.ts';
import { type Period, weekOf } from '../../store/periods.ts';
import { inSlices } from '../../store/slices.ts';
import { bestsOf } from '../bests.ts';
import {
  namedBoard,
  noScore,
  pageOfRows,
  publicScore,
  readCursor,
  showBoard,
  storedBoard,
  withoutOptions,
} from '../boards.ts';
import { withCarrying } from '../carry/show.ts';
import { fail, Routes } from '../endpoint.ts';
import { visitor } from '../identity.ts';
import { limit } from '../limits.ts';
import { replayOfRun, sendReplay } from '../replay-file.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

const boardQuery = schemas.paging.extend({ ...schemas.rowsOf.shape, period: z.enum(['all', 'week']).optional() });

function periodOf(site: Site, { rows, period }: z.infer<typeof boardQuery>): Period | undefined {
  if (period !== 'week') return rows === 'players' ? 'all' : undefined;
  if (rows === 'runs') fail(400, 'wrong-value', { field: 'rows' }, "rows: a week's board has one row for each player.");
  return weekOf(site.now());
}

async function pageOf(site: Site, board: StoredBoard, query: z.infer<typeof boardQuery>): Promise<BoardPage> {
  const { scores, ...page } = await pageOfRows(site, board.hash, query, periodOf(site, query));
  return withCarrying(site, board, scores, { board: showBoard(site, board), ...page });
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
      const read = (count: number) => boards.played(count, readCursor(query.after));
      const { found, next } = await readPage(query.limit, read, ({ board, playedAt }) => `${playedAt}-${board.hash}`);
      const shown: BoardList['boards'] = [];
      await inSlices(found, async ({ board, playedAt }) => {
        const whole = showBoard(site, await site.library.boardNames.named(board));
        shown.push({ ...(query.brief === 'true' ? withoutOptions(whole) : whole), playedAt });
      });
      return { boards: shown, next };
    },
  );

  routes.on(
    'GET /api/board',
    {
      summary: "A page of a variant's current leaderboard",
      query: boardQuery.extend({ variant: z.string() }),
      reply: schemas.boardPage,
    },
    async ({ query }) => pageOf(site, await namedBoard(site, query.variant), query),
  );

  routes.on(
    'GET /api/boards/:hash',
    {
      summary: 'A page of any leaderboard',
      params: z.object({ hash: schemas.hash }),
      query: boardQuery,
      reply: schemas.boardPage,
    },
    async ({ params, query }) => pageOf(site, await storedBoard(site, params.hash), query),
  );

  routes.on(
    'GET /api/me/bests',
    {
      summary: "The player's best on each leaderboard",
      security: 'player',
      query: schemas.rowsOf,
      reply: schemas.bests,
    },
    async ({ c, query }) => {
      const player = await visitor(site, c);
      return { bests: player ? await bestsOf(site, player.id, undefined, query.rows ?? 'runs') : [] };
    },
  );

  routes.on(
    'GET /api/scores/:id/replay',
    { summary: "A score's replay file", params: schemas.byId, reply: 'application/octet-stream' },
    async ({ c, params: { id } }) => {
      await limit(site, c, 'replays');
      const [stored, found] = [await publicScore(site, id), (await runs.find(id)) ?? noScore()];
      return sendReplay(site, c, await replayOfRun(site, await storedBoard(site, stored.board), found.run), id);
    },
  );

  routes.on(
    'GET /api/races/:id',
    { summary: 'The score that a race is run against', params: schemas.byId, reply: schemas.race },
    async ({ params: { id } }) => {
      if (site.settings.races === 'off') fail(404, 'races-off', {}, 'Races are turned off on this server.');
      const stored = await publicScore(site, id);
      const board = await storedBoard(site, stored.board);
      await site.hidden.check(board.plugins);
      return { score: stored.score, board: showBoard(site, board) };
    },
  );

  return routes.app;
}
