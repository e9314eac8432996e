// What heavy mods do to the people beside them. Everyone comes from one address, which is the harder case.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { RoomLink } from '../../core/match/link.ts';
import { dialRoom } from '../../host/cli/dial.ts';
import { botFor, clientAt, runOf } from '../support/server-client.ts';
import { median, report } from './measure.ts';
import { withServer } from './site.ts';

const WATCH_MS = 10_000;
const LIGHT_RUNS = 30;
const loop = (turns: number) => `for (let i = 0, x = 0; i < ${turns}; i++) x++;`;

/** Heavy only in a seat, so that the server's measuring passes it, and cannot spare itself the work. */
const inSeats = (id: string, hook: string, work: string) =>
  `export default { id: '${id}', options: { seat: { default: 99, min: 0, max: 99 } },
    ${hook}(event, game) { if (game.options.seat < 99) { ${work} } } };`;

const MODS = [
  inSeats('heavy-tick', 'tick', loop(330_000)),
  inSeats('slow-deal', 'deal', loop(4e6)),
  inSeats('long-search', 'tick', 'if (game.frame % 15 === 0) new Array(5e6).indexOf(0);'),
  `export default { id: 'heavy-run', tick() { ${loop(330_000)} } };`,
  "export default { id: 'light-run', score(event) { event.points++; } };",
];

async function until(done: () => unknown): Promise<void> {
  for (const end = performance.now() + 120_000; !done(); await sleep(10))
    if (performance.now() > end) throw new Error(`Still waiting for ${done}`);
}

/** A match between the server's bots, and when each update of it came. */
async function startMatch(url: string, variant: string, bots: number, level?: number) {
  const { id } = (await clientAt(url).post('/api/rooms', { variant })).body;
  const updates: number[] = [];
  const link = new RoomLink({
    dial: dialRoom(`${url}/`, id),
    now: () => performance.now(),
    hello: { token: randomUUID(), role: 'spectator' },
    onChange: (message) => message?.type === 'boards' && updates.push(performance.now()),
  });
  const timer = setInterval(() => link.tick(), 100);
  await until(() => link.room);
  for (let seat = 0; seat < bots; seat++)
    link.send({ type: 'addBot', ...(level ? { level } : { pace: 3 + (seat % 2) }) });
  link.send({ type: 'start' });
  await until(() => link.room.match || link.room.result);
  const stop = async () => {
    const wasOver = !link.room.match;
    link.send({ type: 'stop' });
    await until(() => link.room.result);
    clearInterval(timer);
    link.close();
    return { ...link.room.result, wasOver };
  };
  return { link, updates, stop };
}

async function watchDuel(url: string, heavy: [variant: string, bots: number, level?: number][]) {
  const duel = await startMatch(url, 'guideline', 2);
  await until(() => duel.link.round);
  await sleep(3500);
  const start = performance.now();
  const others = await Promise.all(heavy.map((room) => startMatch(url, ...room)));
  // The heavy rooms' own countdowns are included, and do not count towards the time.
  await sleep(3000 + WATCH_MS);
  const times = [start, ...duel.updates.filter((at) => at > start), performance.now()];
  const { id, wasOver } = await duel.stop();
  if (id === null || wasOver) throw new Error('The plain duel did not play on, or was not stored.');
  for (const { problem, wasOver } of await Promise.all(others.map(({ stop }) => stop())))
    if (wasOver) console.log(`    (a heavy room ended by itself: ${problem})`);
  const gap = Math.max(...times.slice(1).map((at, index) => at - times[index]));
  return { rate: times.filter((at) => at > times.at(-1) - WATCH_MS).length / (WATCH_MS / 1000), gap };
}

async function duels(url: string): Promise<void> {
  const idle = await watchDuel(url, []);
  report('a plain duel alone', [idle.rate], 'updates a second');
  report('  its longest gap', [idle.gap], 'ms');
  for (const [name, heavy] of [
    ['eight heavy duels', Array(8).fill(['guideline+heavy-tick', 2])],
    ['16 slow boards opening', [['guideline+slow-deal', 16]]],
    ['four rooms of 16 slow boards', Array(4).fill(['guideline+slow-deal', 16])],
    ['eight duels that are slow inside a built-in', Array(8).fill(['guideline+long-search', 2])],
    ['two rooms of 15 top bots in a heavy game', Array(2).fill(['sand', 15, 5])],
    ['four rooms of four top bots on a heavy mod', Array(4).fill(['guideline+heavy-tick', 4, 5])],
  ]) {
    const { rate, gap } = await watchDuel(url, heavy);
    report(`beside ${name}`, [(100 * rate) / idle.rate], '% of its updates', { atLeast: 80 });
    report('  its longest gap', [gap], 'ms', { atMost: 500 });
  }
}

/** Runs for `count` tickets. One recorded game serves for all, and nobody waits for it to be played. */
async function runsOf(db, player, variant: string, count: number, play) {
  const tickets = [];
  while (tickets.length < count) tickets.push(await player.ticket(variant));
  const sample = runOf(await player.stack('guideline'), tickets[0], play);
  const backdated = { seed: tickets[0].seed, issued_at: Date.now() - 3_600_000 };
  await db.updateTable('tickets').set(backdated).where('board', '=', tickets[0].hash).execute();
  return tickets.map(({ id, hash }) => ({ ...sample, ticket: id, hash }));
}

async function runs(url: string, db): Promise<void> {
  const [modest, greedy] = [clientAt(url), clientAt(url)];
  const light = await runsOf(db, modest, 'guideline+light-run', 3 * LIGHT_RUNS, botFor(100, 30));
  const heavy = await runsOf(db, greedy, 'guideline+heavy-run', 10, botFor(60, 30));
  const timeRuns = async () => {
    const times = [];
    for (const run of light.splice(0, LIGHT_RUNS)) {
      const start = performance.now();
      const { status, body } = await modest.post('/api/runs', run);
      if (status !== 200) throw new Error(body.error);
      times.push(performance.now() - start);
    }
    return times;
  };
  await timeRuns();
  const idle = await timeRuns();
  report("a light mod's run alone", idle, 'ms');
  await Promise.all(heavy.map((run) => greedy.post('/api/runs', run, { Prefer: 'wait=1' })));
  const busy = (await timeRuns()).map((ms) => ms / median(idle));
  report('behind ten heavy runs of another player', busy, 'times that', { atMost: 5 });
}

export default function run() {
  return withServer(['--publishing', 'open'], async (url, db) => {
    const author = clientAt(url);
    await author.post('/api/me', { name: 'Author' });
    for (const text of MODS) {
      const { status, body } = await author.publish(text);
      if (status !== 200) throw new Error(body.error);
    }
    await duels(url);
    await runs(url, db);
  });
}
