// A mix by chance, which the bot has tried.
import type { SiteListing } from '../../../core/api/mods.ts';
import { isExpected } from '../../../core/errors.ts';
import { isLibrary } from '../../../core/stack/services.ts';
import type { Listings } from '../../game/listings.ts';
import { loadStack } from '../../game/server.ts';
import type { Outline } from '../../game/worker/outline.ts';
import type { WorkerClient } from '../../game/worker-client.ts';
import { stackOf, withRule } from './stacking.ts';

const MOST_TRIES = 60;
const TRIAL_FRAMES = 360;
const SEED = 1;

type Worker = Pick<WorkerClient, 'call'>;

/** What a player sees of a game at its start. */
function looksOf({ pieces, rules: { width, height }, cells, fields }: Outline): string {
  return JSON.stringify([pieces, width, height, cells.length, fields.map(([label]) => label)]);
}

/** Fine points such as kicks would surprise nobody, and a rule for matches does nothing alone. */
function isSurprising(listing: SiteListing, listings: Listings): boolean {
  const { playable, base, role, skin, provides, hooks, use } = listing;
  const isForMatches = [hooks, ...use.map(([id]) => listings.get(id)?.hooks ?? [])]
    .flat()
    .some((hook) => hook.startsWith('match.') || hook === 'receive');
  const isRule = !skin && !provides && !isLibrary(listing) && (!playable || base !== null);
  return isRule && !isForMatches && (role === null || role === 'pieces' || role === 'goal');
}

/** The bot survives its opening, and gets something done in it. */
async function isPlayable(worker: Worker, variant: string, listings: Listings): Promise<boolean> {
  const first = await worker.call('open', await loadStack(variant, listings), { seed: SEED, mode: { kind: 'casual' } });
  let { view } = first;
  for (let last = -1; view.frame < TRIAL_FRAMES && view.frame > last && !view.result; ) {
    last = view.frame;
    ({ view } = await worker.call('advance', TRIAL_FRAMES));
  }
  return !view.result && view.frame >= TRIAL_FRAMES && (view.stats.pieces > 1 || view.stats.score > 0);
}

/**
 * A game with a rule or two, of which the first shows from the start. It uses only the host's own plugins, and is
 * never `current`. Undefined if no try could be played.
 */
export async function findSurprise(
  worker: Worker,
  listings: Listings,
  current: string,
  random: () => number = Math.random,
): Promise<string | undefined> {
  const own = listings.all.filter(({ publisher }) => !publisher);
  const games = own.filter(({ playable, base }) => playable && base === null);
  const rules = own.filter((listing) => isSurprising(listing, listings));
  const pick = <T>(list: readonly T[]): T => list[Math.floor(random() * list.length)];
  const look = async (variant: string): Promise<string> =>
    looksOf(await worker.call('outline', await loadStack(variant, listings)));
  for (let tries = 0; tries < MOST_TRIES && games.length > 0 && rules.length > 0; tries++) {
    const [{ id: game }, first, second] = [pick(games), pick(rules), pick(rules)];
    const once = withRule(game, first, listings);
    const twice = first.role !== null && first.role === second.role ? once : withRule(once, second, listings);
    if (twice === current || !stackOf(once, listings) || !stackOf(twice, listings)) continue;
    try {
      if ((await look(game)) !== (await look(once)) && (await isPlayable(worker, twice, listings))) return twice;
    } catch (error) {
      if (!isExpected(error)) throw error;
    }
  }
  return undefined;
}
