// Carrying the next few runs of one old board to a new one.
import { setImmediate } from 'node:timers/promises';
import type { Reason, Score } from '../../../core/api/scores.ts';
import { errorToData, isExpected } from '../../../core/errors.ts';
import type { StoredBoard, StoredScore } from '../../store/boards.ts';
import type { StoredCarry } from '../../store/carries.ts';
import { digest } from '../../store/keys.ts';
import type { Store } from '../../store/store.ts';
import type { Rerun, RunJob } from '../../workers/verify-run.ts';

const ROWS_AT_ONCE = 100;
const STEP_MS = 200;

export interface Route {
  source: StoredBoard;
  target: StoredBoard;
}

/** The stats that either board ranks by. One that only the new rules count has no old value to keep. */
function rankedStats({ source, target }: Route, { stats }: Score): string[] {
  const counted = target.ranking.by.filter(([stat]) => Object.hasOwn(stats, stat));
  return [...new Set([...source.ranking.by, ...counted].map(([stat]) => stat))].sort();
}

const statOf = (stats: Score['stats'], stat: string) => (Object.hasOwn(stats, stat) ? stats[stat] : null);

/** Equal for the copies of a run that must match the same figures, so that it is played once for all of them. */
function stayId(route: Route, { run, score }: StoredScore): string {
  const stats = rankedStats(route, score).map((stat) => [stat, statOf(score.stats, stat)]);
  return digest(JSON.stringify([run, route.target.hash, score.result.outcome, score.result.reason, stats]));
}

/** For each of `scores`: it is on the new board, it stays for a reason, or it has yet to be played. */
export async function fatesOf(
  { copies }: Store,
  route: Route,
  scores: StoredScore[],
): Promise<('carried' | Reason | undefined)[]> {
  const ids = scores.map((each) => stayId(route, each));
  const runs = scores.map(({ run }) => run);
  const [there, stays] = [await copies.on(route.target.hash, runs), await copies.stays(ids)];
  return runs.map((run, index) => (there.has(run) ? 'carried' : stays.get(ids[index])));
}

function difference(route: Route, score: Score, { claim: { stats, result } }: Rerun): Reason | undefined {
  if (result?.outcome !== score.result.outcome || result.reason !== score.result.reason) {
    const [was, now] = [score.result, result].map((each) => `${each?.outcome} (${each?.reason})`);
    const values = { outcome: result?.outcome, reason: result?.reason };
    return { code: 'other-result', values, message: `Under the new rules it is ${now}, not ${was}.` };
  }
  for (const stat of rankedStats(route, score)) {
    const [was, now] = [statOf(score.stats, stat), statOf(stats, stat)];
    const message = `Under the new rules "${stat}" is ${now ?? 'missing'}, not ${was ?? 'missing'}.`;
    if (was !== now) return { code: 'other-stat', values: { stat, was, now }, message };
  }
  return undefined;
}

/** Under the new board's rules. */
export type Play = (run: Pick<RunJob, 'seed' | 'handling' | 'saved' | 'frames' | 'log'>) => Promise<Rerun>;

/** Always from the inputs as they were first sent, whichever copy `stored` is. */
async function carryRun(store: Store, route: Route, stored: StoredScore, play: Play): Promise<Reason | undefined> {
  const { target } = route;
  if (target.ranking.winnersOnly && stored.score.result.outcome !== 'won')
    return { code: 'winners-only', values: {}, message: 'The new board lists only games that were won.' };
  const found = await store.runs.find(stored.run);
  if (!found) return { code: 'not-found', values: { what: 'run' }, message: 'Its inputs are no longer stored.' };
  const { seed, handling, saved, frames, log } = found.run;
  let rerun: Rerun;
  try {
    rerun = await play({ seed, handling, saved, frames, log });
  } catch (error) {
    if (!isExpected(error)) throw error;
    const { code, values, message } = errorToData(error);
    if (code === 'unfinished')
      return { code, values, message: 'Under the new rules its inputs do not finish the game.' };
    return { code, values, message: message.slice(0, 300) };
  }
  const reason = difference(route, stored.score, rerun);
  if (!reason) await store.copies.add(stored, target, rerun);
  return reason;
}

/** Best first. Each run's fate is stored as it is known, so a step that is cut short loses one run's work at most. */
export async function step(store: Store, route: Route, carry: StoredCarry, play: Play): Promise<void> {
  const { source, target } = route;
  const until = performance.now() + STEP_MS;
  let { place, carried, stayed } = carry;
  if (place === null) return;
  const scores = await store.boards.everyScore(source.hash, ROWS_AT_ONCE, place);
  const fates = await fatesOf(store, route, scores);
  for (const [index, stored] of scores.entries()) {
    // A banned player's runs go too, unseen, as the ban may be lifted.
    const skips =
      stored.state === 'removed' ||
      stored.score.daily !== undefined ||
      (stored.state === 'unranked' && target.ranking.winnersOnly);
    const isNew = !skips && fates[index] === undefined;
    const fate = isNew ? ((await carryRun(store, route, stored, play)) ?? 'carried') : fates[index];
    if (isNew && typeof fate === 'object')
      await store.copies.addStay(stayId(route, stored), target.hash, fate, fate.code !== 'internal');
    if (stored.state === 'listed' && fate === 'carried') carried++;
    else if (stored.state === 'listed') stayed++;
    place = stored.key;
    if (!isNew) continue;
    await setImmediate();
    if (performance.now() > until) break;
  }
  const isOver = scores.length < ROWS_AT_ONCE && place === (scores.at(-1)?.key ?? place);
  await store.carries.advance(carry, { place: isOver ? null : place, carried, stayed });
}
