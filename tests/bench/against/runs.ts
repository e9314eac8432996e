// All that a ranked run costs a one-process server on SQLite: its ticket, the request, playing it again, and the disk.
import type { Db } from '../../../host/store/tables.ts';
import { botFor, clientAt, runOf } from '../../support/server-client.ts';
import { stackWith } from '../games.ts';
import { report } from '../measure.ts';
import { readMetrics, withServer } from '../site.ts';
import type { Builds } from './builds.ts';

const PIECES = 250;
const SENDERS = 8;
const RUNS_EACH = 20;
const ROUNDS = { warming: 3, measured: 5 };

/** Returns a function that has each sender take tickets and send its game on them, and measures that. */
function sendersAt(url: string, db: Db, games) {
  const senders = games.map((game) => ({ ...game, client: clientAt(url), tickets: [] }));
  const cpuMs = async () => 1000 * (await readMetrics(url)).process_cpu_seconds_total;
  async function timeAll(work: (sender) => Promise<void>) {
    const start = performance.now();
    await Promise.all(
      senders.map(async (sender) => {
        for (let count = 0; count < RUNS_EACH; count++) await work(sender);
      }),
    );
    return performance.now() - start;
  }

  return async () => {
    const before = await cpuMs();
    let ms = await timeAll(async ({ client, tickets }) => tickets.push(await client.ticket('guideline')));
    // The games are already recorded, and nobody waits for them to be played.
    for (const { seed, tickets } of senders) {
      const ids = tickets.map(({ id }) => id);
      await db
        .updateTable('tickets')
        .set({ seed, issued_at: Date.now() - 3_600_000 })
        .where('id', 'in', ids)
        .execute();
    }
    ms += await timeAll(async ({ client, tickets, run }) => {
      const { id, hash } = tickets.pop();
      const { status, body } = await client.post('/api/runs', { ...run, ticket: id, hash });
      if (status !== 200) throw new Error(body.error);
    });
    const runs = SENDERS * RUNS_EACH;
    return { cpuMs: ((await cpuMs()) - before) / runs, rate: (1000 * runs) / ms };
  };
}

export async function runs({ commit, before, now }: Builds): Promise<void> {
  const stack = stackWith('guideline');
  const games = Array.from({ length: SENDERS }, (_, index) => {
    const seed = index + 1;
    return { seed, run: runOf(stack, { seed }, botFor(PIECES, 30)) };
  });
  const serve = (build: string, work) => withServer([], (url, db) => work(sendersAt(url, db, games)), build);
  const rounds = [];
  await serve(before, (measureOld) =>
    serve(now, async (measureNew) => {
      for (let round = 0; round < ROUNDS.warming + ROUNDS.measured; round++)
        rounds.push({ [commit]: await measureOld(), now: await measureNew() });
    }),
  );
  const each = (figure: (round) => number) => rounds.slice(ROUNDS.warming).map(figure);
  const subject = `a ranked run of ${PIECES} pieces, with its ticket`;
  for (const name of [commit, 'now']) {
    report(
      `${name}: CPU for ${subject}`,
      each((round) => round[name].cpuMs),
      'ms',
    );
    report(
      `${name}: such runs`,
      each((round) => round[name].rate),
      'a second',
    );
  }
  const ratios = each((round) => round.now.cpuMs / round[commit].cpuMs);
  report(`CPU for ${subject}`, ratios, `times that of ${commit}`, { atMost: 0.5 });
}
