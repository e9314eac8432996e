import { join } from 'node:path';
import { pino } from 'pino';
import { expect } from 'vitest';
import { createApp } from '../../host/http/app.ts';
import { openSite, type Settings } from '../../host/http/site.ts';
import { folderWith, pluginText } from './files.ts';
import { clientOf, runOf } from './server-client.ts';

export const ADMIN_TOKEN = 'a-token-for-tests-only';

/** A game that is over at its first lock. It scores a point a frame, and clears `lines` lines. */
export function quickGame(id: string, fields = '', { lines = 0, points = 'game.frame' } = {}): string {
  return pluginText(
    id,
    `playable: true, use: ['tetrominoes', 'bag'], rules: { gravity: 0 }, ${fields}
    settled(event, game) {
      game.stats.score = ${points};
      game.stats.lines = ${lines};
      game.end(game.frame % 2 === 0 ? 'won' : 'lost', 'done');
    },`,
  );
}

/** For `toMatchObject`. */
export function refusal(status: number, words: string) {
  return {
    status,
    body: { error: expect.stringContaining(words), code: expect.any(String), values: expect.any(Object) },
  };
}

export function dropAt(frame: number) {
  return (session) => {
    session.tick(frame);
    session.tap('hardDrop');
  };
}

/** What every site of a test file starts from. */
export const usual = { settings: async (): Promise<Partial<Settings>> => ({}) };

/** A whole site in this process, with a clock that the test moves. `files` go in its plugins folder. */
export async function testSite(settings: Partial<Settings> = {}, files: Record<string, string | Uint8Array> = {}) {
  const clock = { now: Date.UTC(2026, 0, 1) };
  const logs: { msg: string }[] = [];
  const site = await openSite(
    {
      data: join(folderWith(), 'data'),
      plugins: folderWith(files),
      siteName: 'Minosmith',
      publishing: 'open',
      shop: 'on',
      adminToken: ADMIN_TOKEN,
      trustProxy: 0,
      rateLimit: 0,
      workers: 1,
      queue: 50,
      checkSeconds: 150,
      quickPlay: ['guideline+versus'],
      ratings: 'on',
      profiles: 'on',
      chat: 'on',
      races: 'on',
      unfurl: 'on',
      heaviest: 1000,
      sockets: 100,
      ...(await usual.settings()),
      ...settings,
    },
    pino({ level: 'warn' }, { write: (line) => logs.push(JSON.parse(line)) }),
    () => clock.now,
  );
  const app = createApp(site);
  const visitor = (headers = {}) => clientOf((path, init) => app.request(path, init), headers);
  return {
    ...site,
    site,
    clock,
    logs,
    visitor,
    admin: visitor({ Authorization: `Bearer ${ADMIN_TOKEN}` }),
    async named(name: string) {
      const client = visitor();
      await client.post('/api/me', { name });
      return client;
    },
    /** Plays a run and sends it. */
    async send(client, variant: string, play?) {
      return client.post('/api/runs', await this.play(client, variant, play));
    },
    /** Gets a ticket, plays, and lets the game's time pass. The run is not yet sent. */
    async play(client, variant: string, play?) {
      const run = runOf(await client.stack(variant), await client.ticket(variant), play);
      clock.now += Math.ceil((run.frames * 1000) / 60);
      return run;
    },
  };
}
