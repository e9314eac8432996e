// Verified runs a second: over HTTP, played again in a worker, and synced to the disk.
import { botFor, clientAt, runOf } from '../support/server-client.ts';
import { report } from './measure.ts';
import { withServer } from './site.ts';

const PIECES = 250;
const RUNS = 200;
const ROUNDS = 5;
const SENDERS = 8;

export default function run() {
  return withServer([], async (url, db) => {
    const players = Array.from({ length: SENDERS }, () => clientAt(url));
    const [player] = players;
    const first = await player.ticket('guideline');
    const sample = runOf(await player.stack('guideline'), first, botFor(PIECES, 30));
    const rates = [];
    for (let round = 0; round <= ROUNDS; round++) {
      const held = players.map(() => []);
      for (const [index, tickets] of held.entries())
        while (tickets.length < RUNS / SENDERS)
          tickets.push(...(await players[index].post('/api/tickets', { variant: 'guideline', count: 5 })).body.tickets);
      // One recorded game serves for all, and nobody waits for it to be played.
      await db
        .updateTable('tickets')
        .set({ seed: first.seed, issued_at: Date.now() - 3_600_000 })
        .execute();
      const start = performance.now();
      const send = async (tickets, index: number) => {
        for (const { id } of tickets) {
          const { status, body } = await players[index].post('/api/runs', { ...sample, ticket: id });
          if (status !== 200) throw new Error(body.error);
        }
      };
      await Promise.all(held.map(send));
      if (round > 0) rates.push((1000 * RUNS) / (performance.now() - start));
    }
    report(`verified guideline runs of ${PIECES} pieces`, rates, 'a second');
  });
}
