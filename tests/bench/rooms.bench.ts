// What a player in a match costs the server, and whether that grows with their number. `against` finds how many it holds.
import { crowdPlugins, recordPlays } from './crowd.ts';
import { measureCrowds } from './crowd-sizes.ts';
import { report } from './measure.ts';
import { withServer } from './site.ts';

export default async function run() {
  const plays = recordPlays();
  const measure = (seats: number, sizes: number[]) =>
    withServer(['--plugins', crowdPlugins()], (url) => measureCrowds(url, plays, seats, sizes));
  // Four players start the threads, so that what is gained after them is the players' own.
  const [base, few, many] = await measure(2, [4, 50, 500]);
  const each = (step, figure: string) => (step[figure] - base[figure]) / (step.players - base.players);
  for (const step of [few, many]) {
    const at = `${step.players} players in pairs`;
    report(`${at}, ${step.playing} still playing: p99 behind by at most`, [step.lagMs], 'ms', { atMost: 100 });
    report(`${at}: CPU`, [each(step, 'cpuMs')], 'ms a second each');
    report(`${at}: memory`, [each(step, 'kilobytes')], 'KB each');
  }
  report('CPU for each at 500', [each(many, 'cpuMs') / each(few, 'cpuMs')], 'times that at 50', { atMost: 1.2 });
  report('memory for each at 500', [each(many, 'kilobytes') / each(few, 'kilobytes')], 'times that at 50', {
    atMost: 1.2,
  });
  report('a player sends', [few.up], 'bytes a second');
  report('a player in a pair receives', [few.down], 'bytes a second');
  const [{ down }] = await measure(16, [16]);
  report('a player among 16 receives', [down], 'bytes a second');
}
