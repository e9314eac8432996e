// Compressing a reply, on Node's own threads and never on the one that answers requests.
import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { Context } from 'hono';

export type Encoding = 'br' | 'gzip';

/** Higher qualities save a few hundredths, and take many times as long. */
const QUICK_BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };

/** Browsers offer Brotli only over HTTPS and on localhost. */
function encodingFor(c: Context): Encoding | undefined {
  const offered = (c.req.header('Accept-Encoding') ?? '')
    .toLowerCase()
    .split(',')
    .filter((offer) => !/;\s*q=0(\.0*)?\s*$/.test(offer))
    .map((offer) => offer.split(';')[0].trim());
  return (['br', 'gzip'] as const).find((encoding) => offered.includes(encoding));
}

export function compress(body: Buffer | string, encoding: Encoding): Promise<Buffer<ArrayBuffer>> {
  return encoding === 'br' ? promisify(brotliCompress)(body, QUICK_BROTLI) : promisify(gzip)(body);
}

/** Sends a body in the best encoding that the client takes, or 304 if it has the body that `tag` names. */
export async function sendCompressed(
  c: Context,
  tag: string,
  bodyIn: (encoding: Encoding | undefined) => Promise<Buffer<ArrayBuffer>> | Buffer<ArrayBuffer> | string,
): Promise<Response> {
  c.header('ETag', `W/"${tag}"`);
  c.header('Vary', 'Accept-Encoding');
  if (c.req.header('If-None-Match')?.includes(`"${tag}"`)) return c.body(null, 304);
  const encoding = encodingFor(c);
  const body = await bodyIn(encoding);
  if (encoding) c.header('Content-Encoding', encoding);
  return c.body(body);
}

export function tagOf(body: Buffer | string): string {
  return createHash('sha1').update(body).digest('base64url');
}
