import { z } from '@hono/zod-openapi';
import type { Queues, Search } from '../../../core/api/quick-play.ts';
import type { Ladder } from '../../../core/api/ratings.ts';
import { ROOM_LIMITS } from '../../../core/match/protocol.ts';
import { paging } from '../schemas.ts';

const queue = z.string().max(ROOM_LIMITS.variantLength);

export const queues: z.ZodType<Queues> = z.object({ queues: z.array(z.object({ queue, waiting: z.int() })) });

export const searchRequest = z.object({ queue: queue.optional(), resume: z.boolean().default(false) });

export const search: z.ZodType<Search> = z
  .object({ id: z.string(), queue, waitedMs: z.number(), botLevel: z.int().nullable(), room: z.string().nullable() })
  .openapi('Search');

export const ladderQuery = paging.extend({ queue: queue.optional() });

const row = z.object({
  queue,
  player: z.object({ id: z.string(), name: z.string() }),
  rating: z.int(),
  provisional: z.boolean(),
  matches: z.int(),
  wins: z.int(),
  rank: z.int().nullable(),
});

export const ladder: z.ZodType<Ladder> = z
  .object({ queue, total: z.int(), rows: z.array(row), next: z.string().nullable(), you: row.nullable() })
  .openapi('Ladder');
