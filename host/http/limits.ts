// Rate limits, by address.

import { isIPv6 } from 'node:net';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { Refusal } from '../../core/errors.ts';
import { digest } from '../store/keys.ts';
import type { Payer } from '../workers/shares.ts';
import { fail } from './endpoint.ts';
import type { Site } from './site.ts';

/** For each address, before `--rate-limit` scales them. docs/hosting.md lists them. */
const A_MINUTE = {
  reads: 3000,
  assets: 12_000,
  writes: 300,
  runs: 60,
  replays: 60,
  names: 30,
  uploads: 30,
  lines: 120,
  reports: 10,
  profiles: 300,
  downloads: 6,
  deletions: 6,
  guesses: 20,
  rooms: 30,
  searches: 120,
  ladders: 120,
};

/** One home or server is given a whole /64. */
function networkOf(address: string): string {
  // Some balancers add the client's port, which differs for each connection.
  const plain = address.replace(/^(?:\[(.*)\]|([\d.]+))(?::\d+)?$/, '$1$2').replace(/^::ffff:(?=\d+\.)/i, '');
  if (!isIPv6(plain)) return plain;
  const [head, tail = []] = plain.split('::').map((part) => part.split(':').filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16).toString(16))
    .join(':');
}

/** Each trusted proxy adds its own client to X-Forwarded-For. Whatever stands before those, anyone may have written. */
export function addressOf(c: Context, trustedProxies: number): string {
  const peer = (c.env as HttpBindings | undefined)?.incoming?.socket.remoteAddress ?? 'unknown';
  const forwarded = trustedProxies > 0 ? c.req.header('X-Forwarded-For')?.split(',') : undefined;
  return networkOf(forwarded?.slice(-trustedProxies)[0].trim().slice(0, 64) || peer);
}

/** Whose share of the threads a request takes. The address may be stored for a while, so only its digest is used. */
export function payerOf(site: Pick<Site, 'settings'>, c: Context, person?: string): Payer {
  const address = digest(addressOf(c, site.settings.trustProxy));
  return { address, person: person ?? address };
}

type Kind = keyof typeof A_MINUTE;

function keyOf(address: string, kind: Kind): string {
  return `${kind}:${address}`;
}

/** For a request that has been let in and is heavier than most. It is the next that may be refused. */
export async function spend(site: Site, c: Context, kind: Kind, cost: number): Promise<void> {
  const { rateLimit, trustProxy } = site.settings;
  if (rateLimit > 0) await site.limiter.count(keyOf(addressOf(c, trustProxy), kind), cost, 60_000);
}

type Limited = Pick<Site, 'settings' | 'limiter'>;

/** Counts, and gives the refusal if the address is past its limit. */
async function excessOf(site: Limited, address: string, kind: Kind, cost: number): Promise<Refusal | undefined> {
  const { rateLimit } = site.settings;
  if (rateLimit === 0) return undefined;
  const allowed = Math.ceil(A_MINUTE[kind] * rateLimit);
  const { count, resetMs } = await site.limiter.count(keyOf(address, kind), cost, 60_000);
  if (count <= allowed) return undefined;
  const seconds = Math.ceil(resetMs / 1000);
  return new Refusal(
    'too-often',
    { what: kind, limit: allowed, seconds },
    `Too many requests: the limit is ${allowed} ${kind} a minute. Try again in ${seconds} s.`,
  );
}

/** With a `cost` of 0 it counts nothing, and refuses only if the allowance is already spent. */
export async function limit(site: Site, c: Context, kind: Kind, cost = 1): Promise<void> {
  const excess = await excessOf(site, addressOf(c, site.settings.trustProxy), kind, cost);
  if (!excess) return;
  c.header('Retry-After', String(excess.values.seconds));
  fail(429, excess.code, excess.values, excess.message);
}

/** For what comes over a socket. Throws a `Refusal`. */
export async function limitAddress(site: Limited, address: string, kind: Kind): Promise<void> {
  const excess = await excessOf(site, address, kind, 1);
  if (excess) throw excess;
}
