// The replies, for OpenAPI. Each route's handler is held to its schema, and each schema to its type in core/api.

import { z } from '@hono/zod-openapi';
import type * as Mods from '../../core/api/mods.ts';
import type * as Scores from '../../core/api/scores.ts';
import type * as Shop from '../../core/api/shop.ts';
import type * as Site from '../../core/api/site.ts';
import type { PieceDefinition } from '../../core/plugin-api.ts';
import type { LoadedPlugin, OptionValues } from '../../core/stack/manifest.ts';
import type { StatStyles } from '../../core/stack/stats.ts';

type Schema<T> = z.ZodType<T>;

/** For a large type of the engine's, of which only the main fields are spelt out. */
export function outline<T>(name: string, fields: z.ZodRawShape): Schema<T> {
  return z.looseObject(fields).openapi(name) as unknown as Schema<T>;
}

const [text, number, flag] = [z.string(), z.number(), z.boolean()];
const next = text.nullable();
const rank = number.nullable();

export const hash = text.regex(/^[\da-f]{64}$/, 'must be a SHA-256 in hex');
export const id = text.regex(/^[a-z\d-]{1,64}$/, 'must be lower-case letters, digits and hyphens');
export const byId = z.object({ id });
export const paging = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(50),
  after: text.regex(/^(\d{1,16}-)?[\da-f]{1,200}$/, 'must be the "next" of the page before').optional(),
});
export const rowsOf = z.object({ rows: z.enum(['runs', 'players']).optional() });

export const failure: Schema<Site.Failure> = z
  .object({ error: text, code: text, values: z.record(text, z.any()) })
  .openapi('Failure');
export const done: Schema<Site.Done> = z.object({ ok: z.literal(true) });
export const siteInfo: Schema<Site.SiteInfo> = z.object({
  version: text,
  name: text,
  welcome: text.nullable(),
  featured: z.array(text),
  publishing: z.enum(['open', 'reviewed', 'closed']),
  shop: flag,
  quickPlay: flag,
  ratings: flag,
  daily: flag,
  profiles: flag,
  chat: flag,
  races: flag,
  admin: flag,
});

const player = z.object({ id: text, name: text.nullable() }).openapi('Player');
export const account = player
  .extend({ coins: number, banned: flag, deleted: z.literal(true).optional() })
  .openapi('Account');
export const me: Schema<Site.MeReply> = z.object({ player: account.nullable() });
export const named: Schema<Site.NameReply> = z.object({ player: account, recoveryCode: text.nullable() });
export const recoveryCode: Schema<Site.RecoveryCodeReply> = z.object({ recoveryCode: text });

const result = z.object({ outcome: z.enum(['won', 'lost']), reason: text });
export const score = z
  .object({
    id: text,
    player,
    stats: z.record(text, number),
    result,
    paused: flag,
    at: number,
    carried: flag.optional(),
    daily: text.optional(),
  })
  .openapi('Score');
export const reason = outline<Scores.Reason>('Reason', { code: text, values: z.looseObject({}), message: text });
export const rows = z.array(score.extend({ rank: number, stayed: reason.optional() }));
export const board = z
  .object({
    hash,
    variant: text,
    ranking: z.object({ by: z.array(z.tuple([text, z.enum(['high', 'low'])])), winnersOnly: flag.optional() }),
    statStyles: outline<StatStyles>('StatStyles', {}).optional(),
    plugins: z.array(z.object({ id, name: text, hash, options: outline<OptionValues>('OptionValues', {}) })),
    current: flag,
  })
  .openapi('Board');
export const ticket = z.object({ id, seed: number, hash, expiresAt: number, earns: flag });
export const tickets: Schema<Scores.TicketReply> = z.object({ tickets: z.array(ticket) });
export const race: Schema<Scores.RaceReply> = z.object({ score, board });
export const run: Schema<Scores.RunReply> = z.object({
  score,
  listed: flag,
  rank,
  standing: score.extend({ rank }).optional(),
  unranked: z.enum(['tried', 'late']).optional(),
  coins: number,
  board,
  top: rows,
});
export const boardPage: Schema<Scores.BoardPage> = z.object({
  board,
  rows,
  next,
  successors: z
    .array(z.object({ hash, variant: text, total: number, carried: number, stayed: number, done: flag }))
    .optional(),
  stranded: reason.optional(),
  arriving: number.optional(),
});
export const boardList: Schema<Scores.BoardList> = z.object({
  boards: z.array(board.extend({ playedAt: number })),
  next,
});
export const bests: Schema<Scores.Bests> = z.object({ bests: z.array(z.object({ board, score, rank })) });

export const source = z
  .object({
    entry: text,
    files: z.record(text, text),
    assets: z.record(text, text).optional(),
    folder: text.optional(),
  })
  .openapi('Source');
export const code = outline<LoadedPlugin>('Plugin', { hash, source });
export const listing = outline<Mods.SiteListing>('Listing', {
  id,
  hash,
  name: text,
  description: text,
  playable: flag,
  origin: z.enum(['host', 'published']),
  publisher: player.nullable(),
});
const version = z.object({ number, hash, state: z.enum(['pending', 'approved', 'rejected']), at: number });
const pins = z
  .array(
    z.object({
      id,
      hash,
      kind: z.enum(['named', 'direct', 'indirect']),
      number: number.nullable(),
      available: flag,
      newer: z.object({ number, hash }).nullable(),
    }),
  )
  .optional();
export const mod = z
  .object({
    id,
    name: text,
    description: text,
    publisher: player.nullable(),
    hidden: flag,
    banned: z.literal(true).optional(),
    pins,
    live: hash.nullable(),
    versions: z.array(version),
  })
  .openapi('Mod');
export const modList: Schema<Mods.ModList> = z.object({ mods: z.array(mod) });
export const modPage: Schema<Mods.ModPage> = mod.extend({
  listing,
  source,
  uses: z.array(z.object({ id, name: text, hash: hash.optional() })),
  usedBy: z.array(z.object({ id, name: text })),
  original: z.object({ id, name: text, author: text.nullable(), hash: hash.optional() }).optional(),
});
export const published: Schema<Mods.PublishReply> = z.object({ id, version, pins });

const colour = text.regex(/^#[\da-fA-F]{6}$/, 'must be a colour such as "#e8543f"');
const axis = number.min(0).max(4).multipleOf(0.5);
export const design = z.object({
  name: text,
  shape: z.array(text.regex(/^[.#]{5}$/, 'must be five of "#" and "."')).length(5),
  color: colour,
  edgeColor: colour,
  pivot: z.tuple([axis, axis]),
  rotatable: flag,
});
const piece = design.extend({ id, designer: player.nullable(), price: number }).openapi('Piece');
export const shopPage: Schema<Shop.ShopPage> = z.object({ pieces: z.array(piece.extend({ owned: flag })), next });
export const collection: Schema<Shop.Collection> = z.object({
  coins: number,
  pieces: z.array(piece.extend({ inSet: flag })),
  set: z.array(outline<PieceDefinition>('PieceDefinition', { id: text })),
  variant: text,
});
