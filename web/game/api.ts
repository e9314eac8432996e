// Requests to the site's routes. Every address is relative, as the site may sit under a proxy's sub-path.
import type { Failure } from '../../core/api/site.ts';
import type { Values } from '../../core/errors.ts';
import { hasServiceWorker, isQuiet, quietEnded } from './quiet.ts';

export class ApiError extends Error {
  readonly code: string;
  readonly values: Values;

  constructor(
    { error, code, values }: Failure,
    /** 0 when the server itself did not answer, though a proxy may have. */
    readonly status: number,
    readonly retryAfterMs = 0,
  ) {
    super(error);
    this.code = code;
    this.values = values;
  }
}

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

interface Extras {
  /** The admin's. */
  token?: string;
  limitMs?: number;
  /** How long the server may work before it answers that it is not done. */
  waitSeconds?: number;
}

/** For a request that the server answers at once, as it does nearly every GET. */
export const PATIENCE = { limitMs: 20_000 };
/** For one that may have the server run plugins. */
export const LONG_PATIENCE = { limitMs: 180_000 };

export const UNREACHABLE: Failure = {
  error: 'The server cannot be reached. Check your connection and try again.',
  code: 'unreachable',
  values: { service: 'server' },
};

async function failureOf(response: Response | undefined, otherwise = UNREACHABLE): Promise<ApiError> {
  const reply = await response?.json().catch(() => undefined);
  const retryAfterMs = 1000 * Number(response?.headers.get('Retry-After')) || 0;
  return response && typeof reply?.error === 'string'
    ? new ApiError({ code: 'unknown', values: {}, ...reply }, response.status, retryAfterMs)
    : new ApiError(otherwise, 0, retryAfterMs);
}

export async function ask<T>(method: Method, path: string, body?: unknown, extras: Extras = {}): Promise<T> {
  const { token, waitSeconds, limitMs } = { ...(method === 'GET' ? PATIENCE : LONG_PATIENCE), ...extras };
  const headers = new Headers(body === undefined ? {} : { 'Content-Type': 'application/json' });
  if (token !== undefined) headers.set('Authorization', `Bearer ${token}`);
  if (waitSeconds !== undefined) headers.set('Prefer', `wait=${waitSeconds}`);
  if (isQuiet()) await quietEnded;
  const signal = AbortSignal.timeout(limitMs);
  const response = await fetch(path, { method, headers, body: JSON.stringify(body), signal }).catch(() => undefined);
  if (response?.status === 204) return undefined as T;
  const reply = response?.ok ? await response.json().catch(() => undefined) : undefined;
  if (reply === undefined) throw await failureOf(response);
  return reply;
}

/** Makes the service worker wait for a slow server, where it would give its own copy. */
export function newestCopy(): RequestInit {
  return hasServiceWorker() ? { cache: 'reload' } : {};
}

/** For a file. */
export async function get(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, { cache: isQuiet() ? 'force-cache' : 'no-cache', ...init }).catch(() => undefined);
  if (response?.ok) return response;
  throw await failureOf(
    response,
    response && { ...UNREACHABLE, error: `The server answered ${response.status} for ${path}.` },
  );
}

/** For a list that a page waits for, and that the service worker may have kept. It gives up on a server that hangs. */
export async function getJson<T>(path: string, init?: RequestInit): Promise<T> {
  const response = await get(path, { ...init, signal: AbortSignal.timeout(PATIENCE.limitMs) });
  return response.json().catch(() => Promise.reject(new ApiError(UNREACHABLE, 0)));
}

export function statusOf(error: unknown): number {
  return error instanceof ApiError ? error.status : 0;
}
