// A player's settings, their download, and the end of their identity. None of these depends on `--profiles`.
import { setTimeout as sleep } from 'node:timers/promises';
import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import type { Account } from '../../../core/api/site.ts';
import { checkJson } from '../../../core/json.ts';
import { Busy } from '../../workers/pool.ts';
import { FIRST_PART, type Start, writePart } from '../download/part.ts';
import { SECTIONS } from '../download/sections.ts';
import { checkedBy, fail, Routes } from '../endpoint.ts';
import { expireCookie, namedPlayer, signedIn } from '../identity.ts';
import { addressOf, limit } from '../limits.ts';
import { storedSettings } from '../profile-schemas.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

const SETTINGS_BYTES = 32 * 1024;
const DOWNLOADS_AT_ONCE = 3;
/** A deletion that takes longer goes on after its reply. */
const ERASING_MS = 15_000;

const NOT_A_START = 'must come from the "Link" header of the zip before';
const start = z
  .string()
  .regex(/^[1-9]\d{0,5}-\d{1,2}-\d{1,16}-[\da-f]{0,64}$/, NOT_A_START)
  .transform((text): Start => {
    const [part, section, at, id] = text.split('-');
    return { part: Number(part), section: Number(section), at: Number(at), id };
  })
  .refine(({ section }) => section < SECTIONS.length, NOT_A_START);

/** Another tab may have entered a recovery code since this one loaded. */
function checkIsSame({ id }: Account, meant: string): void {
  if (id !== meant) fail(409, 'changed', { what: 'player' }, 'This browser is now another player. Reload the page.');
}

/** Never rejects, as the player is gone whether or not it gets through. */
async function eraseRest({ notices, rooms, store, log }: Site, id: string): Promise<void> {
  try {
    await notices.announce('mods', { author: id });
    await rooms.kept.review();
    await store.deletion.finish(id);
  } catch (err) {
    log.warn({ err }, "A deleted player's rows could not all be erased yet. The next sweep goes on.");
  }
}

export function ownDataRoutes(site: Site): OpenAPIHono {
  const { settings, deletion } = site.store;
  const routes = new Routes('Players');
  /** The addresses for which a zip is being made. */
  const packing = new Set<string>();
  const anyPlayer = async (c: Context) =>
    (await signedIn(site, c)) ?? fail(401, 'no-name', {}, 'This server does not know this browser.');

  routes.on(
    'GET /api/me/settings',
    { summary: "The player's settings", security: 'player', reply: storedSettings },
    async ({ c }) => settings.of((await namedPlayer(site, c)).id),
  );

  routes.on(
    'PUT /api/me/settings',
    {
      summary: "Replace the player's settings, if they are still at that revision",
      security: 'player',
      body: z.object({
        player: schemas.id,
        revision: z.int().min(0),
        settings: checkedBy(
          z.looseObject({ version: z.int().min(1) }),
          (value) => checkJson(value, 'settings', 'settings-bytes', SETTINGS_BYTES) as object,
        ),
      }),
      reply: storedSettings,
    },
    async ({ c, body }) => {
      checkIsSame(await namedPlayer(site, c), body.player);
      return settings.put(body);
    },
  );

  routes.on(
    'GET /api/me/download',
    {
      summary: 'All that is the player\'s, as a zip. If there is more, its "Link" header names the next',
      security: 'player',
      query: z.object({ after: start.optional() }),
      reply: 'application/zip',
    },
    async ({ c, query: { after = FIRST_PART } }) => {
      const { id } = (await anyPlayer(c)).player;
      await limit(site, c, 'downloads');
      const address = addressOf(c, site.settings.trustProxy);
      if (packing.has(address) || packing.size >= DOWNLOADS_AT_ONCE)
        throw new Busy('The server is packing another download. Try again in a moment.');
      packing.add(address);
      const { zip, next } = await writePart(site, id, after).finally(() => packing.delete(address));
      if (next) c.header('Link', `<download?after=${next.part}-${next.section}-${next.at}-${next.id}>; rel="next"`);
      const name = `minosmith-data${next || after.part > 1 ? `-${after.part}` : ''}.zip`;
      return c.body(zip, 200, {
        'Content-Type': 'application/zip',
        'Content-Disposition': `attachment; filename="${name}"`,
      });
    },
  );

  routes.on(
    'DELETE /api/me',
    {
      summary: 'Delete the player for good',
      security: 'player',
      query: z.object({ id: schemas.id.describe("The player's own id, to confirm it") }),
      reply: schemas.done,
    },
    async ({ c, query }) => {
      const { player, cookie } = await anyPlayer(c);
      checkIsSame(player, query.id);
      await limit(site, c, 'deletions');
      await deletion.begin(player.id);
      if (!player.banned) expireCookie(c, cookie);
      await Promise.race([eraseRest(site, player.id), sleep(ERASING_MS, 0, { ref: false })]);
      return { ok: true as const };
    },
  );

  return routes.app;
}
