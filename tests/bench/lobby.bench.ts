// How the lobby answers while runaway plugins are being published.
import { setTimeout as sleep } from 'node:timers/promises';
import { clientAt } from '../support/server-client.ts';
import { percentile, report } from './measure.ts';
import { timeGet, withServer } from './site.ts';

const ROUNDS = 5;
const REQUESTS = 600;

const RUNAWAYS = [
  "for (;;); export default { id: 'top' };",
  "export default { id: 'loop', tick() { for (;;); } };",
  "export default { id: 'heap', spawn() { for (const all = []; ; ) all.push('x'.repeat(1e5) + all.length); } };",
  "export default { id: 'pattern', lock() { /(a+)+$/.test('a'.repeat(60) + '!'); } };",
];

async function p99(url: string): Promise<number> {
  const times = [];
  while (times.length < REQUESTS) {
    times.push(await timeGet(`${url}/api/plugins`));
    await sleep(2);
  }
  return percentile(times, 99);
}

export default function run() {
  return withServer(['--publishing', 'open'], async (url) => {
    const author = clientAt(url);
    await author.post('/api/me', { name: 'Runaway' });
    await p99(url);
    const rounds = [];
    let refused = 0;
    while (rounds.length < ROUNDS) {
      const idle = await p99(url);
      let publishing = true;
      const publishers = RUNAWAYS.map(async (text) => {
        for (; publishing; refused++) {
          const { status } = await author.publish(text);
          if (status !== 422) throw new Error(`A runaway was answered with ${status}.`);
        }
      });
      rounds.push({ idle, busy: await p99(url) });
      publishing = false;
      await Promise.all(publishers);
    }
    report(
      'the plugin list at p99, idle',
      rounds.map(({ idle }) => idle),
      'ms',
    );
    report(
      `the same amid ${refused} runaway uploads`,
      rounds.map(({ idle, busy }) => busy / idle),
      'times that',
      { atMost: 3 },
    );
  });
}
