// The admin's view of reported lines. Players report over a room's socket.

import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import type { ReportPage } from '../../../core/api/reports.ts';
import { readPage } from '../../store/paging.ts';
import { fail, Routes } from '../endpoint.ts';
import { requireAdmin } from '../identity.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

const report = z
  .object({
    id: z.string(),
    text: z.string(),
    name: z.string(),
    author: z.object({ id: z.string(), name: z.string().nullable(), banned: z.boolean() }),
    times: z.int(),
    createdAt: z.number(),
  })
  .openapi('Report');
const reportPage: z.ZodType<ReportPage> = z.object({ reports: z.array(report), next: z.string().nullable() });

export function reportRoutes(site: Site): OpenAPIHono {
  const { reports } = site.store;
  const routes = new Routes('Admin');
  const guard = async (c: Context): Promise<void> => {
    await requireAdmin(site, c);
    if (site.settings.chat === 'off') fail(404, 'chat-off', {}, 'Chat is turned off on this server.');
  };
  const admin = { security: 'admin', guard } as const;

  routes.on(
    'GET /api/admin/reports',
    { ...admin, summary: 'Reported lines of chat, the newest first', query: schemas.paging, reply: reportPage },
    async ({ query }) => {
      const read = (count: number) => reports.page(count, query.after);
      const { found, next } = await readPage(query.limit, read, ({ key }) => key);
      return { reports: found.map(({ report }) => report), next };
    },
  );

  routes.on(
    'DELETE /api/admin/reports/:id',
    { ...admin, summary: 'Dismiss a report, which deletes its line', params: schemas.byId, reply: schemas.done },
    async ({ params }) =>
      (await reports.dismiss(params.id))
        ? { ok: true }
        : fail(404, 'not-found', { what: 'report' }, 'There is no such report.'),
  );

  return routes.app;
}
