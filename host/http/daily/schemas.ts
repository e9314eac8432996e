import { z } from '@hono/zod-openapi';
import type { DailyList, DailyPage, TryReply, TryRequest } from '../../../core/api/daily.ts';
import { board, reason, rows, score, ticket } from '../schemas.ts';

export const date = z.iso.date('must be a date such as "2026-01-31"');
const next = z.string().nullable();
const challenge = z.object({ date, variant: z.string(), board });

export const dailyPage: z.ZodType<DailyPage> = challenge.extend({
  seed: z.number(),
  rulesVersion: z.int(),
  endsAt: z.number(),
  leftMs: z.number(),
  rows,
  next,
  mine: z.object({ score, listed: z.boolean(), rank: z.number().nullable() }).nullable(),
  stopped: reason.optional(),
});
export const dailyList: z.ZodType<DailyList> = z.object({
  days: z.array(challenge.extend({ winner: score.nullable() })),
  next,
});
export const tryRequest = z.object({ date: date.optional() }) satisfies z.ZodType<TryRequest>;
export const tryReply: z.ZodType<TryReply> = z.union([
  z.object({ date, ticket }),
  z.object({ date, ticket: z.null(), unranked: z.enum(['tried', 'late']) }),
]);
