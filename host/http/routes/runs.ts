// A ranked game: a ticket before it, and its inputs after.

import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import {
  type HeavinessReply,
  type RunReply,
  type RunRequest,
  TICKETS_AT_ONCE,
  type TicketRequest,
  TOP_ROWS,
  type WaitingReply,
} from '../../../core/api/scores.ts';
import { checkHandling } from '../../../core/engine/handling.ts';
import { isExpected } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/limits.ts';
import { mostLogBytes, notRanked } from '../../../core/timeline/bounds.ts';
import { checkSaved } from '../../../core/timeline/saved.ts';
import type { StoredScore } from '../../store/boards.ts';
import { digest } from '../../store/keys.ts';
import type { Period } from '../../store/periods.ts';
import { durationMs, type StoredTicket, TICKET_LIFE_MS } from '../../store/runs.ts';
import { isLate } from '../../store/standings.ts';
import { issueTickets, namedBoard, showBoard, showRows, storedBoard } from '../boards.ts';
import { checkedBy, fail, Routes } from '../endpoint.ts';
import { unbanned, visitor, visitorOrGuest } from '../identity.ts';
import { limit, payerOf } from '../limits.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';
import { within } from '../within.ts';
import { isHidden } from '../work/hidden.ts';
import { ticketUsed } from '../work/runs.ts';

const ticketRequest = z.object({
  variant: z.string(),
  count: z.int().min(1).max(TICKETS_AT_ONCE).default(1),
}) satisfies z.ZodType<TicketRequest>;
const runRequest = z.object({
  ticket: schemas.id,
  hash: schemas.hash,
  handling: checkedBy(z.looseObject({}), checkHandling),
  saved: checkedBy(z.looseObject({}), checkSaved).optional(),
  left: z.boolean().optional(),
  frames: z.int().min(0).max(LIMITS.replayFrames),
  log: z.string().regex(/^[A-Za-z\d+/]*={0,2}$/, 'must be base64'),
}) satisfies z.ZodType<RunRequest>;
const waitingReply = z.object({
  waiting: z.literal(true),
  progress: z.number().nullable(),
}) satisfies z.ZodType<WaitingReply>;
const heavinessReply = z.object({
  opening: z.number(),
  play: z.number(),
  ranked: z.boolean(),
  seats: z.int(),
}) satisfies z.ZodType<HeavinessReply>;

const LONGEST_WAIT_MS = 120_000;
/** Past this a ticket is given without knowing, and its run is verified whatever that costs. */
const MEASURING_MS = 2000;

const NOT_YOURS = 'That ticket belongs to another player.';
const NO_TICKET = 'There is no such ticket, or it has expired.';

/** A player's clock may run a little fast. */
function isSpedUp(frames: number, elapsedMs: number): boolean {
  return durationMs(frames) > 1.002 * elapsedMs + 500;
}

function checkNew(ticket: StoredTicket, { hash, frames, log }: RunRequest, now: number): void {
  const elapsedMs = now - ticket.issued_at;
  if (elapsedMs > TICKET_LIFE_MS) fail(404, 'not-found', { what: 'ticket' }, NO_TICKET);
  if (hash !== ticket.board) fail(422, 'other-rules', {}, "The run was played under other rules than its ticket's.");
  if (isSpedUp(frames, elapsedMs))
    fail(422, 'sped-up', { frames, elapsedMs }, 'The run is sped up: it lasts longer than the time since its ticket.');
  if (Buffer.byteLength(log, 'base64') > mostLogBytes(frames)) throw notRanked('padding');
}

/** From the header `Prefer: wait=SECONDS`. A client that sends it understands a 202. */
function patienceOf(c: Context): number | undefined {
  const seconds = /\bwait=(\d+)/i.exec(c.req.header('Prefer') ?? '')?.[1];
  return seconds === undefined ? undefined : Math.min(1000 * Number(seconds), LONGEST_WAIT_MS);
}

function stillWaiting(c: Context, reply: WaitingReply): Response {
  if (patienceOf(c) !== undefined || c.req.method === 'GET') return c.json(reply, 202);
  c.header('Retry-After', '5');
  return fail(
    503,
    'waiting',
    { progress: reply.progress },
    'The run is stored and still being checked. Send it again to hear the verdict.',
  );
}

/** Clients keep a run that gets a 403, and the host may yet show the mod again. */
function refuseHidden(error: unknown): never {
  if (isHidden(error)) fail(403, error.code, error.values, `${error.message} The run will count if that is undone.`);
  throw error;
}

/** Where the run stands among all runs, or with a `period` where its player stands among players. */
async function placeOf(
  { store: { boards } }: Site,
  stored: StoredScore,
  period?: Period,
): Promise<Pick<RunReply, 'listed' | 'rank' | 'standing' | 'unranked'>> {
  const { id, player, daily, at } = stored.score;
  if (!period) return { listed: stored.state === 'listed', rank: await boards.rank(stored) };
  const own = await boards.standing(stored.board, period, player.id);
  const rank = own ? await boards.rank(own, period) : null;
  if (own?.score.id === id) return { listed: own.state === 'listed', rank };
  const standing = own?.state === 'listed' ? { ...own.score, rank } : undefined;
  if (daily) return { listed: false, rank: null, standing, unranked: isLate(daily, at) ? 'late' : 'tried' };
  const listed = stored.state === 'listed';
  return { listed, rank: listed ? rank : null, standing };
}

/** Read back from the store, so that a run sent again gets the answer that it got the first time. */
async function replyFor(
  site: Site,
  { id, player, rows, fingerprint }: { id: string; player: string; rows?: string; fingerprint?: string },
): Promise<RunReply> {
  const { boards, runs } = site.store;
  const stored = (await boards.score(id)) ?? fail(404, 'not-found', { what: 'ticket' }, NO_TICKET);
  if (stored.score.player.id !== player) fail(403, 'not-yours', {}, NOT_YOURS);
  if (fingerprint !== undefined && (await runs.digestOf(id)) !== fingerprint) throw ticketUsed();
  const { daily } = stored.score;
  const period = daily ? (`day ${daily}` as const) : rows === 'players' ? 'all' : undefined;
  return {
    score: stored.score,
    ...(await placeOf(site, stored, period)),
    coins: stored.coins,
    board: showBoard(site, await storedBoard(site, stored.board)),
    top: showRows(await boards.rows(stored.board, TOP_ROWS, '', period)),
  };
}

/** Everyone's challenge is the same game, so it begins with no progress and earns none. */
function checkTry({ saved = {}, left }: RunRequest): void {
  if (left || Object.keys(saved).length > 0)
    fail(422, 'not-ranked', { because: 'saved' }, 'The daily challenge is played without saved progress.');
}

export function runRoutes(site: Site): OpenAPIHono {
  const { runs, dailies } = site.store;
  const { waitingRuns, measures } = site;
  const routes = new Routes('Scores');
  const ticketOf = async (c: Context, id: string) => {
    const player = unbanned((await visitor(site, c)) ?? fail(403, 'not-yours', {}, NOT_YOURS)).id;
    const ticket = await runs.ticket(id);
    if (ticket && ticket.player !== player) fail(403, 'not-yours', {}, NOT_YOURS);
    return { player, ticket };
  };

  routes.on(
    'GET /api/heaviness',
    {
      summary: 'How heavy a variant is, and whether this server can afford it',
      query: z.object({ variant: z.string() }),
      reply: heavinessReply,
    },
    async ({ c, query }) => measures.describe(await namedBoard(site, query.variant), payerOf(site, c)),
  );

  routes.on(
    'POST /api/tickets',
    { summary: 'Get seeds for ranked games', body: ticketRequest, reply: schemas.tickets },
    async ({ c, body }) => {
      const board = await namedBoard(site, body.variant);
      const player = await visitorOrGuest(site, c);
      await within(MEASURING_MS, measures.admitRuns(board, payerOf(site, c, player.id))).catch((error) => {
        if (isExpected(error)) throw error;
      });
      return { tickets: await issueTickets(site, player.id, board, body.count) };
    },
  );

  routes.on(
    'POST /api/runs',
    {
      summary: "Send a finished game's inputs",
      security: 'player',
      guard: (c) => limit(site, c, 'runs'),
      query: schemas.rowsOf,
      body: runRequest,
      maxBytes: 2 * 2 ** 20,
      reply: schemas.run,
      accepted: waitingReply,
    },
    async ({ c, query, body }) => {
      const { player, ticket } = await ticketOf(c, body.ticket);
      const { hash, handling, frames, log, saved, left } = body;
      const fingerprint = digest(
        JSON.stringify([hash, handling, frames, log, ...(saved || left ? [saved, left] : [])]),
      );
      if (ticket) {
        const now = site.now();
        const isTry = (await dailies.dateOf(ticket)) !== undefined;
        if (isTry) checkTry(body);
        const run = { request: body, digest: fingerprint, address: payerOf(site, c).address, receivedAt: now };
        const waiting = await waitingRuns
          .take(ticket, run, patienceOf(c) ?? LONGEST_WAIT_MS, () => checkNew(ticket, body, now))
          .catch(async (error) => {
            // A day's board closes, so the time at which a try arrived must outlast the hiding.
            if (isTry && isHidden(error)) await waitingRuns.putAside(run);
            return refuseHidden(error);
          });
        if (waiting) return stillWaiting(c, waiting);
        if (left) return c.body(null, 204);
      }
      return replyFor(site, { id: body.ticket, player, rows: query.rows, fingerprint });
    },
  );

  routes.on(
    'GET /api/runs/:id',
    {
      summary: 'What has become of the run that was sent on a ticket',
      security: 'player',
      params: schemas.byId,
      query: schemas.rowsOf,
      reply: schemas.run,
      accepted: waitingReply,
    },
    async ({ c, params: { id }, query }) => {
      const { player, ticket } = await ticketOf(c, id);
      const waiting = ticket && (await waitingRuns.ask(ticket, patienceOf(c) ?? 0).catch(refuseHidden));
      return waiting ? stillWaiting(c, waiting) : replyFor(site, { id, player, rows: query.rows });
    },
  );

  return routes.app;
}
