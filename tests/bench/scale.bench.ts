// A site on PostgreSQL and Redis: verified runs a second with one worker and two, and what each part spends.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { openPostgres } from '../../host/store/postgres.ts';
import { botFor, clientAt, runOf } from '../support/server-client.ts';
import { hasServers, startCommand, startPostgres, startRedis, startServe } from '../support/services.ts';
import { crowdPlugins, openCrowd, recordPlays } from './crowd.ts';
import { report } from './measure.ts';

const PIECES = 250;
const LONG_PIECES = 5000;
const RUNS = 100;
const ROUNDS = 3;
const SENDERS = 8;
const DUELS = 25;

/** Of these processes and their children, in milliseconds. Unlike a rate, a busy machine hardly changes it. */
function cpuOf(parts): number {
  const pids = parts.map(({ child }) => String(child.pid));
  let ticks = 0;
  for (const pid of readdirSync('/proc').filter((name) => /^\d+$/.test(name))) {
    try {
      const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
      if (pids.includes(pid) || pids.includes(fields[1]))
        for (const each of fields.slice(11, 15)) ticks += Number(each);
    } catch {
      // It has just ended.
    }
  }
  return ticks * 10;
}

/** What each group spends in a millisecond with nothing to do. */
const idle: Record<string, number> = {};

/** What each group of processes spends on `work` beyond that, for each of the units that it returns. */
async function costs(groups: Record<string, unknown[]>, work: () => Promise<number>) {
  const before = Object.values(groups).map(cpuOf);
  const start = performance.now();
  const units = await work();
  const ms = performance.now() - start;
  const beyond = (name: string, n: number) => Math.max(0, cpuOf(groups[name]) - before[n] - ms * (idle[name] ?? 0));
  return Object.fromEntries(Object.keys(groups).map((name, n) => [name, beyond(name, n) / units]));
}

function reportCosts(what: string, rounds: Record<string, number>[]): void {
  for (const name of Object.keys(rounds[0]))
    report(
      `${what}, in ${name}`,
      rounds.map((round) => round[name]),
      'ms of CPU',
    );
}

async function inParallel<T>(items: T[], each: (item: T) => Promise<{ status: number; body }>): Promise<number> {
  const left = [...items];
  const sender = async () => {
    while (left.length > 0) {
      const { status, body } = await each(left.pop());
      if (status >= 400) throw new Error(body.error);
    }
  };
  await Promise.all(Array.from({ length: SENDERS }, sender));
  return items.length;
}

async function sampleRun(url: string, pieces: number) {
  const ticket = await clientAt(url).ticket('guideline');
  const run = runOf(await clientAt(url).stack('guideline'), ticket, botFor(pieces, 15));
  return { run, pieces, seed: ticket.seed };
}

let sent = 0;

/** Returns a function that has `count` players each send the sample, and says how many a second were taken. */
function senderOf(url: string, db, { run, pieces, seed }, count: number): () => Promise<number> {
  const players = Array.from({ length: count }, () => clientAt(url));
  return async () => {
    const tickets = await Promise.all(players.map((player) => player.ticket('guideline')));
    // One recorded game serves for all, and nobody waits for it to be played.
    const backdated = { seed, issued_at: Date.now() - 3_600_000 };
    await db.updateTable('tickets').set(backdated).execute();
    const start = performance.now();
    await inParallel([...players.keys()], async (n) => {
      // Equal runs would share one job. The bot only taps, so this changes nothing in its game.
      const handling = { ...run.handling, das: 10 + ++sent / 1e6 };
      const reply = await players[n].post('/api/runs', { ...run, handling, ticket: tickets[n].id });
      if (reply.body.score?.stats.pieces < pieces) throw new Error('The bot topped out early.');
      return reply;
    });
    return (1000 * count) / (performance.now() - start);
  };
}

/** The first round only warms up. */
async function roundsOf<T>(round: () => Promise<T>): Promise<T[]> {
  const results = [];
  for (let n = 0; n <= ROUNDS; n++) results.push(await round());
  return results.slice(1);
}

async function measureRuns(url: string, db, groups): Promise<void> {
  await sql`truncate runs, scores cascade`.execute(db);
  const send = senderOf(url, db, await sampleRun(url, PIECES), RUNS);
  await send();
  reportCosts(
    `a run of ${PIECES} pieces with its ticket`,
    await roundsOf(() => costs(groups, () => send().then(() => RUNS))),
  );
  const size = sql`select (pg_total_relation_size('runs') + pg_total_relation_size('scores')) / count(*) as bytes from runs`;
  report('such a run, stored', [(await size.execute(db)).rows[0].bytes / 1000], 'KB');
}

/**
 * In turns, on a site with one worker and a site with two, each of one thread. The runs are long, so that the workers
 * set the pace and not the parts that share the machine with them. Two can only gain if they get two cores.
 */
async function compareWorkers(urls: string[], db, { workers }): Promise<void> {
  const sample = await sampleRun(urls[0], LONG_PIECES);
  const [sendToOne, sendToTwo] = urls.map((url) => senderOf(url, db, sample, 4 * SENDERS));
  // Each of two workers sees half of the runs, and so takes longer to warm up.
  await sendToTwo();
  const rounds = await roundsOf(async () => {
    const one = await sendToOne();
    const [cpu, start] = [cpuOf(workers), performance.now()];
    const two = await sendToTwo();
    return { one, two, gain: two / one, cores: (cpuOf(workers) - cpu) / (performance.now() - start) };
  });
  const all = (figure: string) => rounds.map((round) => round[figure]);
  report(`verified runs of ${LONG_PIECES} pieces, with one worker of one thread`, all('one'), 'a second');
  report('the same with two workers', all('two'), 'a second');
  report('two workers against one', all('gain'), 'times');
  report('what the two workers got of the machine', all('cores'), 'cores');
}

async function measureReads(url: string, { servers, PostgreSQL, Redis }): Promise<void> {
  const client = clientAt(url);
  for (const [what, read] of [
    ['a page of a board', () => client.get('/api/board?variant=guideline&limit=10')],
    ["a lobby's look for new plugins", () => client.get('/api/catalogue/revision')],
  ]) {
    reportCosts(what, await roundsOf(() => costs({ servers, PostgreSQL, Redis }, () => inParallel(Array(400), read))));
  }
}

/** Every room is on one server and every socket on the other, as nearly all are on a large site. */
async function measureDuels([home, gateway], { servers, Redis }): Promise<void> {
  const crowd = openCrowd(recordPlays());
  try {
    await Promise.all(Array.from({ length: DUELS }, () => crowd.fillRoom(2, home.url, gateway.url)));
    await sleep(10_000);
    const rounds = await roundsOf(() =>
      costs({ servers, Redis }, () => sleep(10_000).then(() => 10 * crowd.playing())),
    );
    reportCosts(`a second of one relayed player in a duel, of ${crowd.playing()} still playing`, rounds);
  } finally {
    crowd.close();
  }
}

export default async function run(): Promise<void> {
  if (!hasServers('postgresql', 'redis-server') || !existsSync('/proc'))
    return console.log('  Skipped: it needs Linux, with postgresql and redis-server installed.');
  const cwd = mkdtempSync(join(tmpdir(), 'minosmith-bench-'));
  const started = [];
  const keep = async (starting) => {
    started.push(await starting);
    return started.at(-1);
  };
  let db;
  try {
    const postgres = await keep(startPostgres({ synced: true }));
    const redis = await keep(startRedis());
    const database = await postgres.newDatabase();
    const shared = (site: number) => ['--redis', `${redis.url}/${site}`, '--log-level', 'error'];
    const flags = ['--database', database, '--workers', '0', '--rate-limit', '1000', '--plugins', crowdPlugins()];
    const serve = (site = 0) => keep(startServe([...shared(site), ...flags], cwd));
    const work = (site = 0) => keep(startCommand(['worker', ...shared(site), '--workers', '1'], cwd));
    const [a, b, lesser, ...workers] = await Promise.all([serve(), serve(), serve(1), work(), work()]);
    await work(1);
    const groups = { workers, servers: [a, b], PostgreSQL: [postgres], Redis: [redis] };
    db = openPostgres(database);
    await compareWorkers([lesser.url, a.url], db, groups);
    await sleep(3000);
    Object.assign(idle, await costs(groups, () => sleep(4000, 4000)));
    await measureRuns(a.url, db, groups);
    await measureReads(a.url, groups);
    await measureDuels([a, b], groups);
  } finally {
    await db?.destroy();
    for (const each of started.reverse()) await (each.close ?? each.stop)();
    rmSync(cwd, { recursive: true, force: true });
  }
}
