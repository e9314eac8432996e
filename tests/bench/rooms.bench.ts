// What a player in a match costs the server. The server is a process of its own, and the players replay a recording.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Play } from '../../core/match/protocol.ts';
import { crowdPlugins, lagBetween, openCrowd, readMetrics, recordPlays } from './crowd.ts';
import { report } from './measure.ts';
import { withServer } from './site.ts';

const WARM_MS = 6000;
const MEASURED_MS = 10_000;
const ROOMS_AT_ONCE = 25;
const STEPS = [500, 1000, 1500];

/** `sizes` lists how many players there are in each measurement, until `enough` is true of one. */
async function measure(url: string, plays: Play[], seats: number, sizes: number[], enough = (_) => false) {
  const crowd = openCrowd(plays);

  async function read() {
    return { ...(await readMetrics(url)), ...crowd.bytes, seconds: performance.now() / 1000 };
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
        kilobytes: after.process_resident_memory_bytes / 1024,
        up: gain('up') / gain('seconds') / crowd.size(),
        down: gain('down') / gain('seconds') / crowd.size(),
      });
      if (enough(results.at(-1))) break;
    }
  } finally {
    crowd.close();
  }
  return results;
}

async function reportCrowds(url: string, plays: Play[]): Promise<void> {
  const holds = ({ lagMs, playing, players }) => lagMs <= 100 && playing === players;
  // Four players start the threads, so that what is gained after them is the players' own.
  const [base, ...steps] = await measure(
    url,
    plays,
    2,
    [4, 50, ...STEPS],
    (step) => step.players >= 500 && !holds(step),
  );
  const each = (step, figure: string) => (step[figure] - base[figure]) / (step.players - base.players);
  for (const step of steps) {
    const at = `${step.players} players in pairs`;
    report(`${at}, ${step.playing} still playing: p99 behind by at most`, [step.lagMs], 'ms');
    report(`${at}: CPU`, [each(step, 'cpuMs')], 'ms a second each');
    report(`${at}: memory`, [each(step, 'kilobytes')], 'KB each');
  }
  const [few, many] = steps;
  const held = Math.max(0, ...steps.filter(holds).map(({ players }) => players));
  report('the most players held within 100 ms at p99', [held], 'players', { atLeast: 500 });
  report('CPU for each at 500', [each(many, 'cpuMs') / each(few, 'cpuMs')], 'times that at 50', { atMost: 1.2 });
  report('memory for each at 500', [each(many, 'kilobytes') / each(few, 'kilobytes')], 'times that at 50', {
    atMost: 1.2,
  });
  report('a player sends', [few.up], 'bytes a second');
  report('a player in a pair receives', [few.down], 'bytes a second');
}

export default async function run() {
  const plays = recordPlays();
  const plugins = crowdPlugins();
  await withServer(['--plugins', plugins], (url) => reportCrowds(url, plays));
  await withServer(['--plugins', plugins], async (url) => {
    const [{ down }] = await measure(url, plays, 16, [16]);
    report('a player among 16 receives', [down], 'bytes a second');
  });
}
