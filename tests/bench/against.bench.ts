// Builds a commit from git, and measures it and the working tree in turn, on the same inputs.
import { ROOT } from '../../host/package.ts';
import type { Builds } from './against/builds.ts';
import { frames } from './against/frames.ts';
import { rooms } from './against/rooms.ts';
import { runs } from './against/runs.ts';
import { verify } from './against/verify.ts';
import { visits } from './against/visits.ts';
import { buildCommit, FIRST_RELEASE } from './release.ts';

const PARTS: Record<string, (builds: Builds) => Promise<void>> = { verify, runs, rooms, visits, frames };

export default async function run(commit = FIRST_RELEASE, ...parts: string[]) {
  const known = Object.keys(PARTS);
  const unknown = parts.find((part) => !known.includes(part));
  if (unknown) throw new Error(`There is no part named "${unknown}". The choices are ${known.join(', ')}.`);
  const builds = { commit, before: buildCommit(commit), now: ROOT };
  for (const part of parts.length > 0 ? parts : known) await PARTS[part](builds);
}
