// Who is asking.
import { timingSafeEqual } from 'node:crypto';
import type { Context } from 'hono';
import { getCookie } from 'hono/cookie';
import { serialize } from 'hono/utils/cookie';
import type { Account } from '../../core/api/site.ts';
import { digest } from '../store/keys.ts';
import { fail } from './endpoint.ts';
import { limit } from './limits.ts';
import type { Site } from './site.ts';

export const COOKIE = 'minosmith';
/** The longest that a browser allows. Each ticket renews it. */
const COOKIE_SECONDS = 400 * 24 * 3600;

/**
 * With no Path, a cookie belongs to the folder of the address that set it, as the browser saw it. So only
 * routes directly under api/ call this, and it is right under any sub-path without the server knowing which.
 */
export function giveCookie(c: Context, cookie: string): void {
  const secure = c.req.header('Origin')?.startsWith('https:') ?? false;
  c.header(
    'Set-Cookie',
    serialize(COOKIE, cookie, { httpOnly: true, sameSite: 'Lax', maxAge: COOKIE_SECONDS, secure }),
  );
}

export async function visitor({ store }: Site, c: Context): Promise<Account | undefined> {
  const cookie = getCookie(c, COOKIE);
  return cookie ? store.players.byCookie(cookie) : undefined;
}

export function unbanned(player: Account): Account {
  return player.banned ? fail(403, 'banned', {}, 'The host has banned you from this server.') : player;
}

/** The visitor, who becomes a guest if the server does not know them. Only for routes directly under api/. */
export async function visitorOrGuest(site: Site, c: Context): Promise<Account> {
  const known = await visitor(site, c);
  const { player, cookie } = known
    ? { player: unbanned(known), cookie: String(getCookie(c, COOKIE)) }
    : await site.store.players.addGuest(site.now());
  giveCookie(c, cookie);
  return player;
}

export async function namedPlayer(site: Site, c: Context): Promise<Account> {
  const player = await visitor(site, c);
  return player?.name ? unbanned(player) : fail(401, 'no-name', {}, 'Choose a name first.');
}

export async function requireAdmin(site: Site, c: Context): Promise<void> {
  const { adminToken } = site.settings;
  if (!adminToken)
    fail(403, 'admin-off', {}, 'Admin actions are off. Start the server with MINOSMITH_ADMIN_TOKEN set.');
  // Once the guesses are used up, the right token is refused too, or guessing could go on.
  await limit(site, c, 'guesses', 0);
  const given = /^Bearer (.+)$/i.exec(c.req.header('Authorization') ?? '')?.[1] ?? '';
  if (timingSafeEqual(Buffer.from(digest(given)), Buffer.from(digest(adminToken)))) return;
  await limit(site, c, 'guesses');
  fail(401, 'wrong-token', {}, 'That is not the admin token.');
}
