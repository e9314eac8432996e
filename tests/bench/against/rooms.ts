// How many players, in pairs, one process referees within 100 ms at p99. The players share the machine with it.
import { crowdPlugins, recordPlays } from '../crowd.ts';
import { holds, measureCrowds } from '../crowd-sizes.ts';
import { report } from '../measure.ts';
import { withServer } from '../site.ts';
import type { Builds } from './builds.ts';

const SIZES = [500, 1000, 1500, 2000];

export async function rooms({ commit, before, now }: Builds): Promise<void> {
  const plays = recordPlays();
  async function measure(name: string, build: string, target = {}) {
    const steps = await withServer(['--plugins', crowdPlugins()], (url) => measureCrowds(url, plays, 2, SIZES), build);
    for (const { players, playing, lagMs, cpuMs, crowdMs } of steps) {
      const at = `${name}, ${players} players`;
      report(`${at}, ${playing} still playing: p99 behind by at most`, [lagMs], 'ms');
      report(`${at}: the server's CPU`, [cpuMs / players], 'ms a second each');
      report(`${at}: their own CPU`, [crowdMs / players], 'ms a second each');
    }
    const held = Math.max(0, ...steps.filter(holds).map(({ players }) => players));
    report(`${name}: the most players held within 100 ms at p99`, [held], 'players', target);
    return steps;
  }
  const [old] = await measure(commit, before);
  const [current] = await measure('now', now, { atLeast: 2000 });
  report(`CPU for each of ${SIZES[0]} players`, [current.cpuMs / old.cpuMs], `times that of ${commit}`);
}
