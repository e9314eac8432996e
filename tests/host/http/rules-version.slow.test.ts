// A server whose rules version has been raised, on a database from before.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { RULES_VERSION } from '../../../core/engine/rules.ts';
import { readReplay } from '../../../core/replay/read.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { finish } from '../../../core/steps.ts';
import { ROOT, sandbox } from '../../../host/package.ts';
import { JOBS } from '../../../host/workers/jobs.ts';
import { Pool } from '../../../host/workers/pool.ts';
import { TASKS } from '../../../host/workers/tasks.ts';
import { Threads } from '../../../host/workers/threads.ts';
import { testSite } from '../../support/server.ts';
import { storedData } from '../../support/stored-site.ts';

vi.mock('../../../core/engine/rules.ts', async (original) => {
  const rules = await original();
  return { ...rules, RULES_VERSION: rules.RULES_VERSION + 1 };
});
// A thread would load the build, in which the version is not raised.
Pool.prototype.run = async (name, input) => JOBS[name](input);
Threads.prototype.run = async (name, input) => finish(TASKS[name](input));

const fixture = (name: string) => readFileSync(join(ROOT, 'tests/fixtures', name));

async function siteFrom(name: string) {
  const site = await testSite({ data: storedData(name) });
  onTestFinished(site.close);
  const client = site.visitor();
  const versionOf = async (path: string) => {
    const replay = readReplay((await client.get(path)).body);
    verifyReplay(sandbox(), replay);
    return replay.rulesVersion;
  };
  return { site, client, versionOf };
}

test("a ticket's run is verified under its own rules, and then carried to the new ones with the rest", async () => {
  const { site, client, versionOf } = await siteFrom('played-3');
  const { cookie, now, unsent, boards } = JSON.parse(String(fixture('played-3.json')));
  client.cookie = cookie;
  site.clock.now = now;
  const { score, board } = (await client.post('/api/runs', unsent)).body;
  expect([board.current, await versionOf(`/api/scores/${score.id}/replay`)]).toEqual([false, 1]);
  await vi.waitUntil(() => site.carrier.idle, 200_000);
  const { rows } = (await client.get('/api/board?variant=guideline')).body;
  expect(new Set(rows.map(({ at }) => at))).toEqual(new Set([score, ...boards.guideline].map(({ at }) => at)));
  expect(await versionOf(`/api/scores/${rows[0].id}/replay`)).toBe(RULES_VERSION);
});

test('a stored match is served under its own rules', async () => {
  const { versionOf } = await siteFrom('site-3');
  expect(await versionOf('/api/matches/5d669c4260b25410bc22c8c5/replay?round=1&seat=0')).toBe(1);
});
