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

/**
 * A browser sends a host's cookies to all its ports, so each site has a cookie named for itself. This plain name, which
 * programs look for, holds the same secret unless another site has it.
 */
export const COOKIE = 'minosmith';
/** The longest that a browser allows. Each ticket renews it. */
const COOKIE_SECONDS = 400 * 24 * 3600;
const MOST_COOKIES = 8;

const cookieName = ({ id }: Site): string => `${COOKIE}-${id}`;

const namesOfSites = (c: Context): string[] =>
  Object.keys(getCookie(c)).filter((name) => name.startsWith(`${COOKIE}-`));

/** A program that keeps one cookie for each server, and sends a secret that is no longer known, may have it replaced. */
async function mayTakePlainName({ store }: Site, c: Context, cookie: string): Promise<boolean> {
  const held = getCookie(c, COOKIE);
  const sharesCookies = c.req.header('Origin') !== undefined || namesOfSites(c).length > 0;
  return !held || held === cookie || !sharesCookies || (await store.players.byCookie(held)) !== undefined;
}

/**
 * With no Path, a cookie belongs to the folder of the address that set it, as the browser saw it. So only
 * routes directly under api/ call this, and it is right under any sub-path without the server knowing which.
 */
export async function giveCookie(site: Site, c: Context, cookie: string): Promise<void> {
  const secure = c.req.header('Origin')?.startsWith('https:') ?? false;
  const options = { httpOnly: true, sameSite: 'Lax', maxAge: COOKIE_SECONDS, secure } as const;
  for (const name of [...((await mayTakePlainName(site, c, cookie)) ? [COOKIE] : []), cookieName(site)])
    c.header('Set-Cookie', serialize(name, cookie, options), { append: true });
}

/** Under every name that holds it. As with `giveCookie`, only for routes directly under api/. */
export function expireCookie(c: Context, cookie: string): void {
  for (const name of [COOKIE, ...namesOfSites(c)])
    if (getCookie(c, name) === cookie) c.header('Set-Cookie', serialize(name, '', { maxAge: 0 }), { append: true });
}

/** Other sites' names are tried last, as a site that is moved or restored has a new one. */
export async function signedIn(site: Site, c: Context): Promise<{ player: Account; cookie: string } | undefined> {
  const cookies = getCookie(c);
  const secrets = new Set([cookieName(site), COOKIE, ...namesOfSites(c)].flatMap((name) => cookies[name] || []));
  for (const cookie of [...secrets].slice(0, MOST_COOKIES)) {
    const player = await site.store.players.byCookie(cookie);
    if (player) return { player, cookie };
  }
  return undefined;
}

export async function visitor(site: Site, c: Context): Promise<Account | undefined> {
  return (await signedIn(site, c))?.player;
}

export function unbanned(player: Account): Account {
  return player.banned ? fail(403, 'banned', {}, 'The host has banned you from this server.') : player;
}

/** The visitor, who becomes a guest if the server does not know them. Only for routes directly under api/. */
export async function visitorOrGuest(site: Site, c: Context): Promise<Account> {
  const { player, cookie } = (await signedIn(site, c)) ?? (await site.store.players.addGuest(site.now()));
  unbanned(player);
  await giveCookie(site, c, cookie);
  return player;
}

export async function namedPlayer(site: Site, c: Context): Promise<Account> {
  const player = await visitor(site, c);
  return player?.name ? unbanned(player) : fail(401, 'no-name', {}, 'Choose a name first.');
}

/** A proxy's own Basic login is no claim to be the admin. */
export function claimsAdmin(c: Context): boolean {
  return /^Bearer /i.test(c.req.header('Authorization') ?? '');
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
