import { withServer } from '../site.ts';
import type { Builds } from './builds.ts';

/** Gives `work` the address of the earlier build's server, and that of this one's. */
export function withBothServers(
  { before, now }: Builds,
  args: string[],
  work: (urls: [before: string, now: string]) => Promise<void>,
): Promise<void> {
  return withServer(args, (first) => withServer(args, (second) => work([first, second]), now), before);
}
