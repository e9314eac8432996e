// The daily challenge. Its tries are sent to `api/runs`, as any run is.

import type { OpenAPIHono } from '@hono/zod-openapi';
import type { Context } from 'hono';
import type { Challenge, DailyList, DailyPage } from '../../../core/api/daily.ts';
import type { Reason } from '../../../core/api/scores.ts';
import type { StoredBoard } from '../../store/boards.ts';
import type { StoredDay } from '../../store/dailies.ts';
import { readPage } from '../../store/paging.ts';
import { dateOf, endOf } from '../../store/periods.ts';
import { inSlices } from '../../store/slices.ts';
import { Busy } from '../../workers/pool.ts';
import { issueTickets, pageOfRows, showBoard, storedBoard } from '../boards.ts';
import { dailyList, dailyPage, date, tryReply, tryRequest } from '../daily/schemas.ts';
import { fail, Routes } from '../endpoint.ts';
import { visitor, visitorOrGuest } from '../identity.ts';
import { paging } from '../schemas.ts';
import type { Site } from '../site.ts';
import { Overdue, within } from '../within.ts';
import { isHidden } from '../work/hidden.ts';

const DRAWING_MS = 45_000;

async function today({ days }: Site): Promise<StoredDay> {
  const day = await within(DRAWING_MS, days.today()).catch((error) => {
    throw error instanceof Overdue
      ? new Busy("Today's challenge is still being chosen. Try again in a moment.")
      : error;
  });
  return day ?? fail(404, 'not-found', { what: 'daily' }, "This server has no game for today's challenge.");
}

/** Only today is ever drawn, so asking for tomorrow tells nothing. */
async function dayOf(site: Site, wanted: string | undefined): Promise<StoredDay> {
  const now = dateOf(site.now());
  if (wanted === undefined || wanted === now) return today(site);
  const day = wanted < now ? await site.store.dailies.find(wanted) : undefined;
  return day ?? fail(404, 'not-found', { what: 'daily' }, `There is no challenge for ${wanted}.`);
}

function challengeOf(site: Site, day: StoredDay, board: StoredBoard): Challenge {
  return { date: day.date, variant: board.variant, board: showBoard(site, board) };
}

function whyStopped({ hidden }: Site, { plugins }: StoredBoard): Promise<Reason | undefined> {
  return hidden.check(plugins).then(
    () => undefined,
    (error) =>
      isHidden(error) ? { code: error.code, values: error.values, message: error.message } : Promise.reject(error),
  );
}

async function tryOf(site: Site, c: Context, day: StoredDay): Promise<DailyPage['mine']> {
  const { boards } = site.store;
  const player = await visitor(site, c);
  const own = player && (await boards.standing(day.board, `day ${day.date}`, player.id));
  if (!own) return null;
  return { score: own.score, listed: own.state === 'listed', rank: await boards.rank(own, `day ${day.date}`) };
}

export function dailyRoutes(site: Site): OpenAPIHono {
  const { boards, dailies } = site.store;
  const routes = new Routes('Daily challenge');
  const guard = async () =>
    site.settings.daily?.length !== 0 ||
    fail(404, 'daily-off', {}, 'The daily challenge is turned off on this server.');

  routes.on(
    'GET /api/daily',
    {
      summary: "Today's challenge and a page of its board, or an earlier day's",
      guard,
      query: paging.extend({ date: date.optional() }),
      reply: dailyPage,
    },
    async ({ c, query }) => {
      const day = await dayOf(site, query.date);
      const board = await storedBoard(site, day.board);
      const { rows, next } = await pageOfRows(site, day.board, query, `day ${day.date}`);
      const endsAt = endOf(day.date);
      return {
        ...challengeOf(site, day, board),
        seed: day.seed,
        rulesVersion: board.rulesVersion,
        endsAt,
        leftMs: Math.max(0, endsAt - site.now()),
        rows,
        next,
        mine: await tryOf(site, c, day),
        stopped: await whyStopped(site, board),
      };
    },
  );

  routes.on(
    'POST /api/daily',
    { summary: "Get a ticket for today's ranked try", guard, body: tryRequest, reply: tryReply },
    async ({ c, body }) => {
      const day = await dayOf(site, body.date);
      if (site.now() >= endOf(day.date)) return { date: day.date, ticket: null, unranked: 'late' as const };
      const board = await storedBoard(site, day.board);
      const stopped = await whyStopped(site, board);
      if (stopped) fail(403, stopped.code, stopped.values, stopped.message);
      const player = await visitorOrGuest(site, c);
      if (await boards.standing(day.board, `day ${day.date}`, player.id))
        return { date: day.date, ticket: null, unranked: 'tried' as const };
      const [ticket] = await issueTickets(site, player.id, board, 1, day.seed);
      return { date: day.date, ticket };
    },
  );

  routes.on(
    'GET /api/dailies',
    {
      summary: 'The challenges of earlier days, with their winners',
      guard,
      query: paging.extend({ after: date.optional() }),
      reply: dailyList,
    },
    async ({ query: { limit, after } }) => {
      const now = dateOf(site.now());
      const read = (count: number) => dailies.before(after !== undefined && after < now ? after : now, count);
      const { found, next } = await readPage(limit, read, ({ date }) => date);
      const days: DailyList['days'] = [];
      await inSlices(found, async (day) => {
        const [first] = await boards.rows(day.board, 1, '', `day ${day.date}`);
        days.push({ ...challengeOf(site, day, await storedBoard(site, day.board)), winner: first?.score ?? null });
      });
      return { days, next };
    },
  );

  return routes.app;
}
