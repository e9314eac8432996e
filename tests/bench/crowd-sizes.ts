// Fills a server with a growing crowd, and measures it at each size.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Play } from '../../core/match/protocol.ts';
import { lagBetween, openCrowd } from './crowd.ts';
import { readMetrics } from './site.ts';

const WARM_MS = 6000;
const MEASURED_MS = 10_000;
const ROOMS_AT_ONCE = 25;
/** With no more players than this, a late answer is the machine's doing. */
const FEW = 100;

export function holds({ lagMs, playing, players }): boolean {
  return lagMs <= 100 && playing === players;
}

/** `sizes` lists how many players there are in each measurement. It stops after one that the server does not hold. */
export async function measureCrowds(url: string, plays: Play[], seats: number, sizes: number[]) {
  const crowd = openCrowd(plays);

  async function read() {
    const { user, system } = process.cpuUsage();
    return {
      ...(await readMetrics(url)),
      ...crowd.bytes,
      crowdMs: (user + system) / 1000,
      seconds: performance.now() / 1000,
    };
  }

  const results = [];
  try {
    for (const size of sizes) {
      while (crowd.size() < size)
        await Promise.all(
          Array.from({ length: Math.min(ROOMS_AT_ONCE, (size - crowd.size()) / seats) }, () =>
            crowd.fillRoom(seats, url),
          ),
        );
      await sleep(WARM_MS);
      const before = await read();
      await sleep(MEASURED_MS);
      const after = await read();
      const gain = (name: string) => after[name] - before[name];
      results.push({
        players: crowd.size(),
        playing: crowd.playing(),
        lagMs: lagBetween(before, after),
        cpuMs: (1000 * gain('process_cpu_seconds_total')) / gain('seconds'),
        crowdMs: gain('crowdMs') / gain('seconds'),
        kilobytes: after.process_resident_memory_bytes / 1024,
        up: gain('up') / gain('seconds') / crowd.size(),
        down: gain('down') / gain('seconds') / crowd.size(),
      });
      if (size > FEW && !holds(results.at(-1))) break;
    }
  } finally {
    crowd.close();
  }
  return results;
}
