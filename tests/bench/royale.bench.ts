// One royale of 99 recorded players and a spectator: how far the server falls behind, and what each member receives.
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOM_LIMITS } from '../../core/match/protocol.ts';
import { crowdPlugins, lagBetween, openCrowd, ROYALE, recordPlays } from './crowd.ts';
import { report } from './measure.ts';
import { readMetrics, withServer } from './site.ts';

const WARM_MS = 6000;
const MEASURED_SECONDS = 20;

export default function run() {
  const plays = recordPlays(ROYALE, 60);
  return withServer(['--plugins', crowdPlugins()], async (url) => {
    const crowd = openCrowd(plays, ROYALE);
    try {
      const members = await crowd.fillRoom(ROOM_LIMITS.players, url);
      const [{ link }] = members;
      const spectator = crowd.watch(link.room.id, url);
      await sleep(WARM_MS);
      spectator.link.follow(0);
      const read = () => ({ at: performance.now(), bytes: [spectator, ...members].map(({ received }) => received) });
      const before = await readMetrics(url);
      const samples = [read()];
      while (samples.length <= MEASURED_SECONDS) samples.push(await sleep(1000).then(read));
      const after = await readMetrics(url);
      /** In KB a second, the spectator first. */
      const rates = (from, to) => to.bytes.map((bytes, index) => (bytes - from.bytes[index]) / (to.at - from.at));
      const [watching, ...playing] = rates(samples[0], samples.at(-1));
      const busiest = Math.max(...samples.slice(1).flatMap((sample, index) => rates(samples[index], sample)));
      const cpuMs = (1000 * (after.process_cpu_seconds_total - before.process_cpu_seconds_total)) / MEASURED_SECONDS;
      const inPlay = link.room.match ? link.boards.filter(({ result }) => !result).length : 0;
      report('still in play', [inPlay], 'players', { atLeast: ROOM_LIMITS.players });
      report(
        'each has attacked with',
        link.boards.map(({ attack }) => attack),
        'lines',
      );
      report('p99 behind by at most', [lagBetween(before, after)], 'ms', { atMost: 100 });
      report('CPU', [cpuMs], 'ms a second');
      report('a player receives', playing, 'KB a second', { atMost: 15 });
      report('a spectator who follows a board receives', [watching], 'KB a second', { atMost: 15 });
      report("any member's busiest second", [busiest], 'KB', { atMost: 15 });
    } finally {
      crowd.close();
    }
  });
}
