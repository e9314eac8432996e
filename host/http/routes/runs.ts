// A ranked game: a ticket before it, and its inputs after.
import { type OpenAPIHono, z } from '@hono/zod-openapi';
import {
  type RunReply,
  type RunRequest,
  TICKETS_AT_ONCE,
  type TicketRequest,
  TOP_ROWS,
} from '../../../core/api/scores.ts';
import { checkHandling } from '../../../core/engine/handling.ts';
import { RULES_VERSION } from '../../../core/engine/rules.ts';
import { LIMITS } from '../../../core/limits.ts';
import { digest } from '../../store/keys.ts';
import { durationMs, type StoredTicket, TICKET_LIFE_MS } from '../../store/runs.ts';
import { Busy } from '../../workers/pool.ts';
import { showBoard, showRows, storedBoard } from '../boards.ts';
import { checkedBy, fail, Routes } from '../endpoint.ts';
import { unbanned, visitor, visitorOrGuest } from '../identity.ts';
import { boardFor, earnsCoins } from '../library/stacks.ts';
import { limit } from '../limits.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

const ticketRequest = z.object({
  variant: z.string(),
  count: z.int().min(1).max(TICKETS_AT_ONCE).default(1),
}) satisfies z.ZodType<TicketRequest>;
const runRequest = z.object({
  ticket: schemas.id,
  hash: schemas.hash,
  handling: checkedBy(z.looseObject({}), checkHandling),
  frames: z.int().min(0).max(LIMITS.replayFrames),
  log: z.string().regex(/^[A-Za-z\d+/]*={0,2}$/, 'must be base64'),
}) satisfies z.ZodType<RunRequest>;
type Run = z.infer<typeof runRequest>;

const NOT_YOURS = 'That ticket belongs to another player.';
const NO_TICKET = 'There is no such ticket, or it has expired.';

/** A player's clock may run a little fast. */
function isSpedUp(frames: number, elapsedMs: number): boolean {
  return durationMs(frames) > 1.002 * elapsedMs + 500;
}

async function judge(site: Site, ticket: StoredTicket, run: Run, fingerprint: string): Promise<void> {
  const { hash, handling, frames, log } = run;
  const { seed } = ticket;
  const now = site.now();
  const elapsedMs = now - ticket.issued_at;
  if (elapsedMs > TICKET_LIFE_MS) fail(404, 'not-found', { what: 'ticket' }, NO_TICKET);
  if (hash !== ticket.board) fail(422, 'other-rules', {}, "The run was played under other rules than its ticket's.");
  if (isSpedUp(frames, elapsedMs))
    fail(422, 'sped-up', { frames, elapsedMs }, 'The run is sped up: it lasts longer than the time since its ticket.');
  const board = await storedBoard(site, hash);
  const { rulesVersion } = board;
  if (rulesVersion > RULES_VERSION) throw new Busy('The server is being upgraded. Try again in a moment.');
  const plugins = await site.store.plugins.sourcesOf(board.plugins);
  const lane = board.plugins.every(({ id, hash }) => site.library.own.get(id)?.hash === hash) ? 'host' : 'mods';
  const verdict = await site.verifier.verify({ hash, rulesVersion, plugins, seed, handling, frames, log }, lane);
  const verified = { seed, handling, frames, log, ...verdict };
  if (await site.store.runs.record(ticket, board.ranking, verified, fingerprint, now)) site.metrics.runs.inc();
  // The rules may have changed since the ticket. If this fails, the next survey finds the run.
  await site.carrier.look(board).catch((err) => site.log.warn({ err }, 'A late run could not be carried over yet.'));
}

/** Read back from the store, so that a run sent again gets the answer that it got the first time. */
async function replyFor(site: Site, id: string, player: string, fingerprint: string): Promise<RunReply> {
  const { boards, runs } = site.store;
  const stored = (await boards.score(id)) ?? fail(404, 'not-found', { what: 'ticket' }, NO_TICKET);
  if (stored.score.player.id !== player) fail(403, 'not-yours', {}, NOT_YOURS);
  if ((await runs.find(id))?.digest !== fingerprint)
    fail(409, 'ticket-used', {}, 'That ticket has already been used for another run.');
  return {
    score: stored.score,
    listed: stored.state === 'listed',
    rank: await boards.rank(stored),
    coins: stored.coins,
    board: showBoard(site, await storedBoard(site, stored.board)),
    top: showRows(await boards.rows(stored.board, TOP_ROWS)),
  };
}

export function runRoutes(site: Site): OpenAPIHono {
  const { runs } = site.store;
  const routes = new Routes('Scores');

  routes.on(
    'POST /api/tickets',
    { summary: 'Get seeds for ranked games', body: ticketRequest, reply: schemas.tickets },
    async ({ c, body }) => {
      const board = boardFor(site.library.known, body.variant);
      const player = await visitorOrGuest(site, c);
      const { hash } = board;
      const earns = site.settings.shop === 'on' && earnsCoins(board, site.library.own);
      const now = site.now();
      const tickets = await runs.issue(player.id, board, body.count, earns, now);
      return { tickets: tickets.map(({ id, seed }) => ({ id, seed, hash, earns, expiresAt: now + TICKET_LIFE_MS })) };
    },
  );

  routes.on(
    'POST /api/runs',
    {
      summary: "Send a finished game's inputs",
      security: 'player',
      guard: (c) => limit(site, c, 'runs'),
      body: runRequest,
      maxBytes: 2 * 2 ** 20,
      reply: schemas.run,
    },
    async ({ c, body }) => {
      const player = unbanned((await visitor(site, c)) ?? fail(403, 'not-yours', {}, NOT_YOURS));
      const fingerprint = digest(JSON.stringify([body.hash, body.handling, body.frames, body.log]));
      const ticket = await runs.ticket(body.ticket);
      if (ticket && ticket.player !== player.id) fail(403, 'not-yours', {}, NOT_YOURS);
      if (ticket) await judge(site, ticket, body, fingerprint);
      return replyFor(site, body.ticket, player.id, fingerprint);
    },
  );

  return routes.app;
}
