// What a chat program shows for a pasted address. It says no more than the page there would show a stranger.
import { authorOf } from '../../core/api/browse.ts';
import { MOST_COUNTED } from '../../core/api/profiles.ts';
import { type Query, screenOf } from '../../core/query.ts';
import { columnsOf, formatNumber, formatStat, labelOfStat } from '../../core/stack/stats.ts';
import { titleOf } from '../../core/stack/title.ts';
import { parseVariant } from '../../core/stack/variant.ts';
import { namedBoard, publicScore, storedBoard } from './boards.ts';
import type { Site } from './site.ts';

export interface LinkPreview {
  title: string;
  description: string;
}

type Previewer = (site: Site, query: Query) => Promise<LinkPreview | undefined>;

const NAMES_SHOWN = 4;

function manifestsOf({ library }: Site, variant: string) {
  return parseVariant(variant).flatMap(({ name }) => library.known.get(name)?.manifest ?? []);
}

const variant: Previewer = async (site, { v }) => {
  if (!v) return undefined;
  // It refuses what cannot be played, so that no link borrows the site's voice for words of its own.
  await namedBoard(site, v);
  const manifests = manifestsOf(site, v);
  return { title: titleOf(v, manifests), description: manifests.map(({ description }) => description).join(' ') };
};

const mod: Previewer = async ({ library }, { id = '' }) => {
  const manifest = library.known.get(id)?.manifest;
  if (!manifest) return undefined;
  const author = authorOf(manifest);
  return { title: author ? `${manifest.name}, by ${author}` : manifest.name, description: manifest.description };
};

const replay: Previewer = async (site, query) => {
  const id = /(?:^|\/)api\/scores\/([\w-]+)\/replay$/.exec(query.replay ?? '')?.[1];
  if (!id) return undefined;
  const stored = await publicScore(site, id);
  const { player, stats } = stored.score;
  const { variant, plugins, ranking, statStyles } = await storedBoard(site, stored.board);
  const figures = columnsOf(ranking, statStyles)
    .filter((stat) => Object.hasOwn(stats, stat) && !('hide' in query))
    .map((stat) => `${labelOfStat(stat, statStyles)}: ${formatStat(stat, stats[stat], statStyles)}.`);
  return {
    title: `${player.name ?? 'A guest'} plays ${titleOf(variant, plugins)}`,
    description: [...figures, 'Watch the replay.'].join(' '),
  };
};

const room: Previewer = async (site, { room: id = '' }) => {
  const open = await site.rooms.directory.find(id);
  const settings = open ?? (await site.store.rooms.find(id))?.detail.settings;
  if (!settings) return undefined;
  const game = titleOf(settings.variant, manifestsOf(site, settings.variant));
  return {
    title: open?.host ? `${open.host}’s room: ${game}` : `A room for ${game}`,
    description: `Join to play or to watch. First to ${settings.firstTo}, with ${settings.seats} seats.`,
  };
};

/** It never says who won, so that a link does not spoil the match. */
const match: Previewer = async (site, { match: id = '' }) => {
  const summary = await site.store.matches.summary(id);
  if (!summary) return undefined;
  const names = summary.players.map(({ name }) => name);
  return {
    title: names.length <= NAMES_SHOWN ? names.join(' against ') : `A match of ${names.length} players`,
    description: `Watch this match of ${titleOf(summary.variant, manifestsOf(site, summary.variant))}.`,
  };
};

const scores: Previewer = async (site, { board, v }) => {
  const found = board ? await storedBoard(site, board) : v && (await namedBoard(site, v));
  if (!found) return undefined;
  return {
    title: `${titleOf(found.variant, found.plugins)} scores`,
    description: 'The best runs, each with its replay.',
  };
};

const profile: Previewer = async ({ settings, store }, { player = '' }) => {
  const headline = settings.profiles === 'on' ? await store.profiles.headline(player) : undefined;
  if (!headline) return undefined;
  const { name, games } = headline;
  const mods = (await store.profiles.modIds(player)).length;
  const played = games < MOST_COUNTED ? games : `${formatNumber(games)} or more`;
  return { title: name, description: `Games played: ${played}. Mods: ${mods}. See their bests and replays.` };
};

const BY_SCREEN = new Map(
  Object.entries({
    lobby: variant,
    play: variant,
    practice: variant,
    local: variant,
    mod,
    replay,
    room,
    match,
    scores,
    profile,
  }),
);

/** It may throw a `Refusal`, or give nothing, for an address that names nothing. */
export async function linkPreviewOf(site: Site, path: string, query: Query): Promise<LinkPreview | undefined> {
  return BY_SCREEN.get(screenOf(path, query))?.(site, query);
}
