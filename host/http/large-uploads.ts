// A request with pictures and sounds is held in memory until it has been checked, so few are let in at once.

import type { Context, MiddlewareHandler } from 'hono';
import { LIMITS } from '../../core/limits.ts';
import type { PluginSource } from '../../core/stack/source.ts';
import { checkRoom, countsOf } from '../workers/line.ts';
import { Busy } from '../workers/pool.ts';
import type { Payer } from '../workers/shares.ts';
import { fail } from './endpoint.ts';
import { limit, payerOf, spend } from './limits.ts';
import type { Site } from './site.ts';

/** All that source alone can need, as JSON. */
const SMALL_BYTES = 3 * 2 ** 20;
/** Base64 takes a third more room, and the rest is for the hashes. */
export const UPLOAD_BYTES = SMALL_BYTES + 1.5 * LIMITS.assetBytes;
const AT_ONCE = { address: 2, all: 8 };

function mostBytesOf(c: Context): number {
  return c.req.header('Transfer-Encoding') ? UPLOAD_BYTES : Number(c.req.header('Content-Length') ?? 0);
}

/** The room for pictures and sounds is not for code. */
export function checkCodeSize({ files }: PluginSource): void {
  if (Object.values(files).reduce((sum, text) => sum + text.length, 0) <= SMALL_BYTES) return;
  fail(
    413,
    'over-limit',
    { what: 'body-bytes', limit: SMALL_BYTES },
    'The request is too large: the limit for code is 3 MB.',
  );
}

/** A large one counts as several, so that an address sends no more bytes than it could in source. */
export async function limitUploads(site: Site, c: Context): Promise<void> {
  await limit(site, c, 'uploads');
  const more = Math.floor((Math.min(mostBytesOf(c), UPLOAD_BYTES) - 1) / SMALL_BYTES);
  if (more > 0) await spend(site, c, 'uploads', more);
}

/** Refuses before the body is read. */
export function admitLargeUploads(site: Site): MiddlewareHandler {
  const open = new Set<Payer>();
  return async (c, next) => {
    if (mostBytesOf(c) <= SMALL_BYTES) return next();
    const payer = payerOf(site, c);
    const counts = countsOf([...open], payer);
    if (counts.address >= AT_ONCE.address)
      throw new Busy('The server is still checking your other uploads. Try again in a moment.');
    checkRoom(counts, AT_ONCE.all, 'take this plugin');
    open.add(payer);
    try {
      await next();
    } finally {
      open.delete(payer);
    }
  };
}
