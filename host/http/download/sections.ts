// The files of a player's download.
import { Refusal } from '../../../core/errors.ts';
import { REPLAY_EXTENSION } from '../../../core/replay/file.ts';
import type { Replay } from '../../../core/replay/replay.ts';
import { dateOf } from '../../store/periods.ts';
import type { Place } from '../../store/profiles.ts';
import { storedBoard } from '../boards.ts';
import { packReplay, replayOfRun, replayOfSeat } from '../replay-file.ts';
import type { Site } from '../site.ts';

export type AddFile = (path: string, content: string | Uint8Array) => void;

/** `write` adds its files, and gives its entry in the section's list. */
interface Item extends Place {
  write(add: AddFile): Promise<object | undefined>;
}

/** Gives the next few items of a list that may be too long for one zip. */
type Section = (site: Site, player: string, after: Place) => Promise<Item[]>;

export const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Of pictures and sounds in one replay. With all of them in each, a mod's music would come once for every game. */
const ASSET_BYTES = { best: 16 * 2 ** 20, other: 128 * 2 ** 10 };

const README = `Your data from a Minosmith server. Times are milliseconds since 1970.

account.json    Your name and coins
settings.json   Load it with Import, under Settings
progress.json   What games have saved for you
ratings.json    Your rating in each queue of quick play
pieces.json     The pieces that you own, and those that you designed
rooms.json      The rooms that you keep
scores.json     Every verified game, with the path of its replay
matches.json    Every match, with the paths of your own boards' replays
mods.json       Every version of your mods, with the path of its source

Open a replay under Replays on any Minosmith site, or check it with "minosmith verify FILE".
Large pictures and sounds are only in the replay of your best run on each board.
A large download comes in several zips. Unpack them all into one folder. The lists go on in scores-2.json and so on.
`;

/** Those that come once, in the first zip. */
export async function addSmallFiles({ store }: Site, player: string, add: AddFile): Promise<void> {
  const { banned, earlyName, ...account } = await store.belongings.account(player);
  const { settings } = await store.settings.of(player);
  add('README.txt', README);
  add('account.json', json({ ...account, banned: banned === 1, earlyName: earlyName ?? undefined }));
  if (settings) add('settings.json', json(settings));
  // Indenting would multiply the size of data that is nested deeply.
  add('progress.json', JSON.stringify(await store.progress.list(player)));
  add('ratings.json', json(await store.ratings.of(player)));
  add('pieces.json', json({ owned: await store.shop.owned(player), designed: await store.belongings.designs(player) }));
  add('rooms.json', json(await store.belongings.rooms(player)));
}

/** Gives its path, or null for a game that is larger than a replay may be. */
async function addReplay(
  site: Site,
  add: AddFile,
  stem: string,
  replay: Replay,
  isBest = false,
): Promise<string | null> {
  try {
    add(stem + REPLAY_EXTENSION, await packReplay(site, replay, ASSET_BYTES[isBest ? 'best' : 'other']));
    return stem + REPLAY_EXTENSION;
  } catch (error) {
    if (error instanceof Refusal && error.code === 'over-limit') return null;
    throw error;
  }
}

const mods: Section = async ({ store, library }, player, after) =>
  (await store.belongings.versions(player, after)).map(({ id: hash, at, mod, number, state, live }) => ({
    id: hash,
    at,
    async write(add) {
      const [{ source }] = await store.plugins.load([hash]);
      const folder = `mods/${mod}/${number}`;
      for (const [path, text] of Object.entries(source.files)) add(`${folder}/${path}`, text);
      for (const [path, asset] of Object.entries(source.assets ?? {})) {
        const head = await library.assets.head(asset);
        if (head) add(`${folder}/${path}`, await new Response(library.assets.stream([head])).bytes());
      }
      const pins = (await store.mods.pins(hash)).map(({ id, hash }) => ({ id, hash }));
      return { id: mod, number, hash, state, live: hash === live, at, pins, source: `${folder}/${source.entry}` };
    },
  }));

const scores: Section = async (site, player, after) =>
  (await site.store.belongings.scores(player, after)).map(({ id, at, state, coins, summary, board: hash }) => ({
    id,
    at,
    async write(add) {
      const found = await site.store.runs.find(id);
      if (!found) return undefined;
      const board = await storedBoard(site, hash);
      const isBest = (await site.store.boards.standing(hash, 'all', player))?.score.id === id;
      const played = await replayOfRun(site, board, found.run);
      const replay = await addReplay(site, add, `scores/${dateOf(at)}-${id}`, played, isBest);
      return { id, at, variant: board.variant, board: hash, ...JSON.parse(summary), state, coins, replay };
    },
  }));

const matches: Section = async (site, player, after) =>
  (await site.store.belongings.matches(player, after)).map(({ id, at }) => ({
    id,
    at,
    async write(add) {
      const match = await site.store.matches.find(id);
      if (!match) return undefined;
      const seats = await site.store.belongings.seats(player, id);
      const replays = [];
      for (const round of match.rounds.keys())
        for (const seat of seats) {
          const stem = `matches/${dateOf(at)}-${id}/round-${round + 1}-seat-${seat}`;
          replays.push(await addReplay(site, add, stem, await replayOfSeat(site, match, round, seat)));
        }
      return { ...match.summary, seats, replays };
    },
  }));

export const SECTIONS = Object.entries({ mods, scores, matches });
