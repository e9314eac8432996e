// A player as the API sees one. The benchmarks use this too, so it needs no test runner.
import { Bot } from '../../core/bot/bot.ts';
import { resolveVariant } from '../../core/stack/resolve.ts';
import { Session } from '../../core/timeline/session.ts';
import { sandbox } from '../../host/package.ts';

/** Keeps a cookie, as a browser does. `send` is `fetch` with the site's root in front. */
export function clientOf(send: (path: string, init: RequestInit) => Response | Promise<Response>, always = {}) {
  const client = {
    cookie: '',
    async ask(method: string, path: string, body?: unknown, headers = {}) {
      const response = await send(path, {
        method,
        headers: { Cookie: client.cookie, ...always, ...headers },
        body: typeof body === 'string' ? body : JSON.stringify(body),
      });
      client.cookie = response.headers.get('Set-Cookie')?.split(';')[0] ?? client.cookie;
      const isJson = response.headers.get('Content-Type')?.includes('json');
      const reply = isJson ? await response.json() : Buffer.from(await response.arrayBuffer());
      return { status: response.status, headers: response.headers, body: reply };
    },
    get: (path: string, headers = {}) => client.ask('GET', path, undefined, headers),
    post: (path: string, body?: unknown, headers = {}) => client.ask('POST', path, body, headers),
    ticket: async (variant: string) => (await client.post('/api/tickets', { variant })).body.tickets[0],
    publish: (text: string) => client.post('/api/mods', { source: { entry: 'mod.ts', files: { 'mod.ts': text } } }),
    /** The variant as the server offers it now. */
    async stack(variant: string) {
      const { board } = (await client.get(`/api/board?variant=${encodeURIComponent(variant)}`)).body;
      const plugins = await Promise.all(board.plugins.map(({ hash }) => client.get(`/api/code/${hash}`)));
      const listed = (await client.get('/api/plugins')).body.map((each) => [each.id, { ...each, manifest: each }]);
      return resolveVariant(variant, new Map([...listed, ...plugins.map(({ body }) => [body.manifest.id, body])]));
    },
  };
  return client;
}

export function clientAt(url: string, headers = {}) {
  return clientOf((path, init) => fetch(url + path, init), headers);
}

export function dropUntilOver(session: Session): void {
  while (session.result === null) {
    session.tick(10);
    session.tap('hardDrop');
  }
}

/** The bot plays this many pieces, and then gives up. */
export function botFor(pieces: number, framesPerPiece = 60) {
  return (session: Session) => {
    const bot = new Bot(session, { framesPerPiece });
    while (session.result === null && session.game.stats.pieces < pieces) bot.step();
    dropUntilOver(session);
  };
}

/** Plays a ticket's game, and returns what a client would send. */
export function runOf(stack, ticket, play: (session: Session) => void = dropUntilOver, handling = {}) {
  const session = new Session(sandbox(), stack, { seed: ticket.seed, handling });
  play(session);
  session.close();
  const log = Buffer.from(session.log.bytes).toString('base64');
  return { ticket: ticket.id, hash: stack.hash, handling: session.handling, frames: session.frame, log };
}
