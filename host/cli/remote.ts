// Speaking to a server from the command line.
import { InvalidArgumentError, Option } from 'commander';
import type { ModPage } from '../../core/api/mods.ts';
import type { Failure } from '../../core/api/site.ts';
import { messageOf, Refusal } from '../../core/errors.ts';
import { requireRoomToFetch } from './address-space.ts';

const PATIENCE_MS = 300_000;
const LARGEST_REPLY = 32 * 2 ** 20;

export function webAddress(text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new InvalidArgumentError('It must be an address that starts with http:// or https://.');
}

/** Gives an address that ends in "/", for `siteRoot`. */
export function serverOption(): Option {
  return new Option('--to <url>', "the server's address")
    .env('MINOSMITH_URL')
    .argParser((text) => {
      const { origin, pathname } = webAddress(text);
      return origin + pathname.replace(/\/*$/, '/');
    })
    .makeOptionMandatory();
}

/** What follows the root in the address of a page or a route. */
const PAGE = /(?<=\/)(admin|mod|studio|health|ready|[^/]+\.html|api(\/.*)?)\/$/;

/** `address` may be one of the site's pages. A site may also be under a sub-path of such a name, so that is asked first. */
export async function siteRoot(address: string): Promise<string> {
  const { origin, pathname } = new URL(address);
  const parent = origin + pathname.replace(PAGE, '');
  if (parent === address) return address;
  return new Remote(address).ask('GET', 'api/site').then(
    () => address,
    () => parent,
  );
}

async function bytesOf(response: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of (response.body ?? []) as unknown as AsyncIterable<Uint8Array>) {
    length += chunk.length;
    if (length > LARGEST_REPLY) throw new Error('its reply is over the limit of 32 MB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function jsonIn(bytes: Buffer): Partial<Failure> | null {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return null;
  }
}

export class Remote {
  /** As the server last set it. */
  cookie: string | undefined;

  constructor(
    readonly root: string,
    private readonly headers: Record<string, string> = {},
  ) {
    requireRoomToFetch();
  }

  /** `path` is relative to the site's root. */
  async ask<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    const { response, bytes } = await this.send(method, path, body);
    const reply = jsonIn(bytes);
    if (response.ok && reply) return reply as Reply;
    throw this.refusalOf(response, reply);
  }

  /** For a file. */
  async download(path: string): Promise<Uint8Array> {
    const { response, bytes } = await this.send('GET', path);
    if (response.ok) return bytes;
    throw this.refusalOf(response, jsonIn(bytes));
  }

  private async send(method: string, path: string, body?: unknown): Promise<{ response: Response; bytes: Buffer }> {
    let response: Response;
    let bytes: Buffer;
    try {
      response = await fetch(this.root + path, {
        method,
        headers: { ...this.headers, 'Content-Type': 'application/json', ...(this.cookie && { Cookie: this.cookie }) },
        body: JSON.stringify(body),
        // Secrets go only to the address that the user gave.
        redirect: 'manual',
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      bytes = await bytesOf(response);
    } catch (error) {
      const cause = (error as Error).cause ?? error;
      throw new Refusal(
        'unreachable',
        { service: this.root },
        `Cannot reach ${this.root}: ${messageOf(cause) || (cause as NodeJS.ErrnoException).code}.`,
      );
    }
    const location = response.headers.get('Location');
    if (location)
      throw new Refusal(
        'redirected',
        { location },
        `${this.root} redirects to ${location}. Give the server's own address.`,
      );
    const cookies = response.headers.getSetCookie().map((each) => each.split(';')[0]);
    this.cookie = cookies.find((each) => each.startsWith('minosmith=')) ?? this.cookie;
    return { response, bytes };
  }

  private refusalOf(response: Response, reply: Partial<Failure> | null): Refusal {
    // A server of version 0.1 sends only the words.
    if (typeof reply?.error === 'string') return new Refusal(reply.code ?? 'unknown', reply.values ?? {}, reply.error);
    const foreign = `${this.root} did not answer as a Minosmith server does (status ${response.status}).`;
    return new Refusal('unreachable', { service: this.root }, foreign);
  }
}

/** Undefined if the server has no such mod or version. One of version 0.1 gives no code for that. */
export function findPage(remote: Remote, id: string, hash?: string): Promise<ModPage | undefined> {
  return remote.ask<ModPage>('GET', modPath(id, hash)).catch((error) => {
    if (error instanceof Refusal && /^(not-found|unknown)$/.test(error.code)) return undefined;
    throw error;
  });
}

export function modPath(id: string, hash?: string | null): string {
  return `api/mods/${encodeURIComponent(id)}${hash ? `?hash=${encodeURIComponent(hash)}` : ''}`;
}
