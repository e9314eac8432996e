// The replies about profiles and settings, for OpenAPI.
import { z } from '@hono/zod-openapi';
import type * as Profiles from '../../core/api/profiles.ts';
import type { Rating } from '../../core/api/ratings.ts';
import { board, outline, score } from './schemas.ts';

const [text, number, flag] = [z.string(), z.number(), z.boolean()];
const next = text.nullable();

export const profile: z.ZodType<Profiles.Profile> = z.object({
  player: z.object({ id: text, name: text, since: number, games: number, mods: number }),
  bests: z.array(z.object({ board, score, rank: number.nullable() })),
  ratings: z.array(outline<Rating>('PlayerRating', { queue: text, rating: number, provisional: flag })),
  mods: z.array(z.object({ id: text, name: text, description: text })),
});
export const gameList: z.ZodType<Profiles.GameList> = z.object({ games: z.array(z.object({ board, score })), next });
export const matchList: z.ZodType<Profiles.MatchList> = z.object({
  matches: z.array(
    z.object({
      id: text,
      at: number,
      variant: text,
      private: flag,
      outcome: z.enum(['won', 'lost']).nullable(),
      seats: number,
      others: z.array(z.object({ id: text.nullable(), name: text })),
    }),
  ),
  next,
});
export const history: z.ZodType<Profiles.History> = z.object({
  runs: z.array(z.object({ id: text, at: number, value: number })),
  before: number.nullable(),
});
export const storedSettings: z.ZodType<Profiles.StoredSettings> = z.object({
  player: text,
  revision: number,
  settings: z.looseObject({}).nullable(),
});
