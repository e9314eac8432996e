// What plugins have saved for this player. The browser's copy serves at once and offline, and the server's follows it.
import type { Progress, ProgressList } from '../../../core/api/progress.ts';
import type { Saved } from '../../../core/engine/state.ts';
import type { Json } from '../../../core/plugin-api.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { ask, PATIENCE, statusOf } from '../../game/api.ts';
import { account, loadAccount } from '../account/account.ts';
import { sendRuns } from '../scores/outbox.ts';
import { has, StoredItems, storageRoot } from '../scores/stored.ts';

interface Kept extends Progress {
  /** Whose it is. Empty until this browser has an identity, which then takes it. */
  player: string;
  /** The server has yet to be told. */
  unsent: boolean;
  /** The server's copy has never been seen here. */
  blind: boolean;
}

const LONGEST_WAIT_MS = 2500;
const RETRY_MS = 30_000;

const root = storageRoot();
const shelf = new StoredItems<Kept>(`minosmith.progress${root}:`, (value) =>
  has(value, { player: 'string', plugin: 'string', at: 'number' }),
);
/** Who was last known to be playing here, for when the server cannot say. */
const lastPlayer = new StoredItems<{ id: string }>(`minosmith.progress-of${root}:`, (value) =>
  has(value, { id: 'string' }),
);
/** The plugins whose progress this page has heard of from the server. */
const heardOf = new Set<string>();
let sending: Promise<void> = Promise.resolve();
let timer: ReturnType<typeof setTimeout> | undefined;

function keep(kept: Kept): void {
  shelf.put(`${kept.player}/${kept.plugin}`, kept);
}

function currentPlayer(): string {
  const { player } = account.value;
  if (player) lastPlayer.put('', { id: player.id });
  return player === undefined ? (lastPlayer.all().at(0)?.id ?? '') : (player?.id ?? '');
}

function own(): Map<string, Kept> {
  const player = currentPlayer();
  const all = shelf.all();
  const found = new Map(all.filter((each) => each.player === player).map((each) => [each.plugin, each]));
  for (const orphan of all.filter((each) => each.player === '' && player !== '')) {
    shelf.remove(`/${orphan.plugin}`);
    if ((found.get(orphan.plugin)?.data ?? null) !== null) continue;
    found.set(orphan.plugin, { ...orphan, player, blind: true });
    keep({ ...orphan, player, blind: true });
  }
  return found;
}

/** `sent` is what the server was told, if this is its answer. Whatever has been saved here since then stands. */
function hear(player: string, theirs: Progress, sent?: Kept): void {
  if (player !== currentPlayer()) return;
  const ours = own().get(theirs.plugin);
  if (!ours?.unsent || ours.at === sent?.at) keep({ ...theirs, player, unsent: false, blind: false });
  else if (theirs.at === sent?.at) keep({ ...ours, blind: false });
}

async function sendAll(): Promise<void> {
  clearTimeout(timer);
  const unsent = [...own().values()].filter((each) => each.unsent);
  // The runs that saved it go first, or a game that another device began from it would be refused.
  const isProven = !unsent.some(({ ranked, data }) => ranked && data !== null) || (await sendRuns());
  if (!isProven) timer = setTimeout(sendProgress, RETRY_MS);
  for (const kept of isProven ? unsent : []) {
    const { player, plugin, data, at, ranked, blind } = kept;
    if (!(await loadAccount()).site || account.value.player?.id !== player) continue;
    try {
      hear(player, await ask('PUT', `api/me/progress/${plugin}`, { data, at, ranked, blind }, PATIENCE), kept);
    } catch (error) {
      const status = statusOf(error);
      if (status !== 0 && status !== 429 && status < 500) continue;
      timer = setTimeout(sendProgress, RETRY_MS);
      return;
    }
  }
}

/** Tells the server what it has yet to hear, and goes on trying while it is out of reach. */
export function sendProgress(): Promise<void> {
  sending = sending.then(sendAll, sendAll);
  return sending;
}

async function exchange(ids?: string[]): Promise<void> {
  if (!(await loadAccount()).site) return;
  await sendProgress();
  const player = currentPlayer();
  const { progress } = await ask<ProgressList>('GET', `api/me/progress${ids ? `?ids=${ids}` : ''}`);
  for (const theirs of progress) hear(player, theirs);
  for (const id of ids ?? []) heardOf.add(id);
}

/** Of the plugins with these ids, or of all. It waits a little for the server's copy, and does without it if it must. */
export async function listProgress(ids?: string[]): Promise<Progress[]> {
  await Promise.race([exchange(ids).catch(() => {}), new Promise((late) => setTimeout(late, LONGEST_WAIT_MS))]);
  return keptProgress(ids);
}

export function keptProgress(ids?: string[]): Progress[] {
  return [...own().values()].filter(({ plugin, data }) => data !== null && (ids?.includes(plugin) ?? true));
}

export function idsOf({ entries }: Stack): string[] {
  return entries.map(({ plugin }) => plugin.manifest.id);
}

export function savedOf(progress: Progress[]): Saved {
  return Object.fromEntries(progress.map(({ plugin, data }) => [plugin, data]));
}

/** null resets it. It reaches the server with the next `sendProgress`. */
export function saveProgress(plugin: string, data: Json, ranked: boolean): void {
  const before = own().get(plugin);
  const blind = data !== null && (before?.blind ?? !heardOf.has(plugin));
  // Later than what it replaces, even if that came from a device whose clock is ahead.
  const at = Math.max(Date.now(), (before?.at ?? 0) + 1);
  keep({ player: currentPlayer(), plugin, data, at, ranked, unsent: true, blind });
}

export function resetProgress(ids: string[]): Promise<void> {
  for (const { plugin } of keptProgress(ids)) saveProgress(plugin, null, true);
  return sendProgress();
}

/** For a player who has been deleted. */
export function forgetProgress(id: string): void {
  for (const { player, plugin } of shelf.all()) if (player === id) shelf.remove(`${id}/${plugin}`);
  if (lastPlayer.all().at(0)?.id === id) lastPlayer.remove('');
}

addEventListener('online', sendProgress);
