// A site on PostgreSQL and Redis: verified runs a second with one worker and two, and what each part spends.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { playBotMatch } from '../../host/rooms/bot-match.ts';
import { openPostgres } from '../../host/store/postgres.ts';
import { botFor, clientAt, runOf } from '../support/server-client.ts';
import { hasServers, startCommand, startNginx, startPostgres, startRedis, startServe } from '../support/services.ts';
import { report } from './measure.ts';

const PIECES = 250;
const RUNS = 80;
const ROUNDS = 3;
const SENDERS = 8;
const DUELS = 8;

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

/** What each group of processes spends on `work`, for each of the units that it returns. */
async function costs(groups: Record<string, unknown[]>, work: () => Promise<number>) {
  const before = Object.values(groups).map(cpuOf);
  const units = await work();
  return Object.fromEntries(
    Object.entries(groups).map(([name, parts], n) => [name, (cpuOf(parts) - before[n]) / units]),
  );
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

async function measureRuns(url: string, db, groups): Promise<void> {
  const player = clientAt(url);
  const first = await player.ticket('guideline');
  const sample = runOf(await player.stack('guideline'), first, botFor(PIECES, 30));
  let rate = 0;
  const round = async () => {
    const tickets = [];
    while (tickets.length < RUNS) {
      // Each is another player's, as one player's runs are stored in turn.
      const sender = clientAt(url);
      const { body } = await sender.post('/api/tickets', { variant: 'guideline', count: 2 });
      tickets.push(...body.tickets.map(({ id }) => ({ id, sender })));
    }
    // One recorded game serves for all, and nobody waits for it to be played.
    await db
      .updateTable('tickets')
      .set({ seed: first.seed, issued_at: Date.now() - 3_600_000 })
      .execute();
    const start = performance.now();
    await inParallel(tickets, ({ id, sender }) => sender.post('/api/runs', { ...sample, ticket: id }));
    rate = (1000 * RUNS) / (performance.now() - start);
    return RUNS;
  };
  const second = groups.workers[1];
  const [one, two, spent] = [[], [], []];
  for (let n = 0; n < 3; n++) await round();
  for (let n = 0; n < ROUNDS; n++) {
    spent.push(await costs(groups, round));
    two.push(rate);
  }
  await second.stop();
  for (let n = 0; n < ROUNDS; n++) {
    await round();
    one.push(rate);
  }
  report(`verified runs of ${PIECES} pieces, with one worker of one thread`, one, 'a second');
  report(
    'the same with two',
    two.map((each, n) => each / one[n]),
    'times that',
  );
  reportCosts('a run with its ticket', spent);
  const size = sql`select (pg_total_relation_size('runs') + pg_total_relation_size('scores')) / count(*) as bytes from runs`;
  report('a stored run', [(await size.execute(db)).rows[0].bytes / 1000], 'KB');
}

async function measureReads(url: string, { servers, PostgreSQL, Redis }): Promise<void> {
  const client = clientAt(url);
  const known = { 'If-None-Match': (await client.get('/api/plugins')).headers.get('ETag') };
  for (const [what, read] of [
    ['a page of a board', () => client.get('/api/board?variant=guideline&limit=10')],
    ["a lobby's look for new plugins", () => client.get('/api/plugins', known)],
  ]) {
    const rounds = [];
    for (let n = 0; n <= ROUNDS; n++)
      rounds.push(await costs({ servers, PostgreSQL, Redis }, () => inParallel(Array(400), read)));
    reportCosts(what, rounds.slice(1));
  }
}

/** nginx takes the servers in turn, so about half of the players are relayed. */
async function measureDuels(url: string, { servers, Redis }): Promise<void> {
  const duel = { root: `${url}/`, variant: 'guideline+versus', paces: [1.5, 1.5], firstTo: 15, seconds: 25 };
  let opened = 0;
  const playing = Promise.all(Array.from({ length: DUELS }, () => playBotMatch({ ...duel, onOpen: () => opened++ })));
  while (opened < DUELS) await Promise.race([sleep(100), playing]);
  await sleep(10_000);
  const rounds = [];
  for (let n = 0; n < ROUNDS; n++) rounds.push(await costs({ servers, Redis }, () => sleep(4000, 4 * 2 * DUELS)));
  await playing;
  reportCosts('a second of one player in a duel', rounds);
}

export default async function run(): Promise<void> {
  if (!hasServers('postgresql', 'redis-server', 'nginx') || !existsSync('/proc'))
    return console.log('  Skipped: it needs Linux, with postgresql, redis-server and nginx installed.');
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
    const shared = ['--redis', redis.url, '--log-level', 'error'];
    const serve = () =>
      keep(startServe([...shared, '--database', database, '--workers', '0', '--rate-limit', '1000'], cwd));
    const work = () => keep(startCommand(['worker', ...shared, '--workers', '1'], cwd));
    const [a, b, ...workers] = await Promise.all([serve(), serve(), work(), work()]);
    const groups = { workers, servers: [a, b], PostgreSQL: [postgres], Redis: [redis] };
    db = openPostgres(database);
    await measureRuns(a.url, db, groups);
    await measureReads(a.url, groups);
    await measureDuels((await keep(startNginx([a.port, b.port]))).url, groups);
  } finally {
    await db?.destroy();
    for (const each of started.reverse()) await (each.close ?? each.stop)();
    rmSync(cwd, { recursive: true, force: true });
  }
}
