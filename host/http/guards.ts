// What holds for every request.
import type { Context, ErrorHandler, MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { routePath } from 'hono/route';
import { errorToData, isExpected } from '../../core/errors.ts';
import { Conflict, isDiskFull, Unreachable, Unwritable } from '../store/errors.ts';
import { Busy } from '../workers/pool.ts';
import { fail, failure } from './endpoint.ts';
import { limit } from './limits.ts';
import type { Site } from './site.ts';

function policyFor(path: string): string {
  return [
    "default-src 'none'",
    "script-src 'self' 'wasm-unsafe-eval'",
    // The studio's editor writes its own style sheets.
    path === '/studio' ? "style-src 'self' 'unsafe-inline'" : "style-src 'self'",
    "img-src 'self' data: blob:",
    "media-src 'self' blob:",
    ...['worker', 'connect', 'font', 'manifest'].map((kind) => `${kind}-src 'self'`),
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'self'",
  ].join('; ');
}

export const safeHeaders: MiddlewareHandler = async (c, next) => {
  c.header('Content-Security-Policy', policyFor(c.req.path));
  c.header('X-Content-Type-Options', 'nosniff');
  c.header('Referrer-Policy', 'same-origin');
  c.header('Cache-Control', 'no-store');
  await next();
};

/** A browser says where a request came from. A program says nothing, and has no cookie but its own. */
export function isSameOrigin(c: Context, trustedProxies: number): boolean {
  const fetchSite = c.req.header('Sec-Fetch-Site');
  if (fetchSite !== undefined) return fetchSite === 'same-origin' || fetchSite === 'none';
  const origin = c.req.header('Origin');
  if (origin === undefined) return true;
  const forwarded = trustedProxies > 0 ? c.req.header('X-Forwarded-Host') : undefined;
  return URL.canParse(origin) && new URL(origin).host === (forwarded ?? new URL(c.req.url).host);
}

export function admit(site: Site): MiddlewareHandler {
  return async (c, next) => {
    const reads = c.req.method === 'GET' || c.req.method === 'HEAD';
    if (!reads && !isSameOrigin(c, site.settings.trustProxy))
      fail(403, 'cross-site', {}, 'Another site cannot make changes here.');
    // One page may fetch hundreds of pictures and sounds, which must not cost it its other reads.
    const kindOfRead = c.req.path.startsWith('/api/assets/') ? 'assets' : 'reads';
    await limit(site, c, reads ? kindOfRead : 'writes');
    await next();
  };
}

export function observe({ log, metrics }: Site): MiddlewareHandler {
  return async (c, next) => {
    const start = performance.now();
    await next();
    const ms = performance.now() - start;
    const { method, path } = c.req;
    const { status } = c.res;
    metrics.requests.observe({ method, route: routePath(c), status }, ms / 1000);
    const level = method === 'GET' && status < 500 ? 'debug' : 'info';
    log[level]({ method, path, status, ms: Math.round(ms), error: c.error?.message }, 'request');
  };
}

export function answerError({ log }: Site): ErrorHandler {
  return (error, c) => {
    if (error instanceof HTTPException) return c.json(failure(errorToData(error.cause ?? error)), error.status);
    if (error instanceof Conflict) return c.json(failure(error), 409);
    if (isExpected(error)) return c.json(failure(errorToData(error)), 422);
    if (error instanceof Busy || error instanceof Unreachable || error instanceof Unwritable)
      return c.json(failure(error), 503, { 'Retry-After': '5' });
    if (isDiskFull(error)) {
      log.error({ err: error }, 'The disk is full or cannot be written. Nothing is saved until there is space.');
      const message = "The server's disk is full, so this was not saved. Try again later.";
      return c.json(failure({ code: 'disk-full', values: {}, message }), 507, { 'Retry-After': '5' });
    }
    log.error({ err: error }, 'A request failed.');
    return c.json(failure({ code: 'server-failed', values: {}, message: 'The server failed. Try again later.' }), 500);
  };
}
