// Pairs those who wait. There is no loop: whoever asks about their search looks for an opponent.
import type { Search } from '../../../core/api/quick-play.ts';
import { BOT_LEVELS } from '../../../core/match/bot-levels.ts';
import { newId } from '../../store/keys.ts';
import type { SearchRow } from '../../store/searches.ts';
import { NEW_SKILL } from '../../store/skill.ts';
import { fail } from '../endpoint.ts';
import type { Site } from '../site.ts';

/** A search that is not asked about for this long is passed over, until it is again. */
const LEASE_MS = 6000;
const RENEW_MS = 2000;
const RESUME_MS = 60_000;
const BOT_AFTER_MS = 10_000;
/** How far apart two players' `mu` may be. At 3, the better one wins about three matches in five. */
const RANGE = { atOnce: 3, eachSecond: 1 };
const MU_A_BOT_LEVEL = 6;

/** The longer of the two waits counts, or whoever is far from all others would wait twice. */
function areClose(a: SearchRow, b: SearchRow, now: number): boolean {
  const seconds = Math.max(0, now - Math.min(a.created_at, b.created_at)) / 1000;
  return Math.abs(a.mu - b.mu) <= RANGE.atOnce + RANGE.eachSecond * seconds;
}

/** A newcomer gets the second. */
function botLevelFor({ mu }: SearchRow): number {
  return Math.max(1, Math.min(BOT_LEVELS.length, 2 + Math.round((mu - NEW_SKILL.mu) / MU_A_BOT_LEVEL)));
}

export class Matchmaker {
  constructor(private readonly site: Pick<Site, 'store' | 'rooms' | 'settings' | 'now'>) {}

  waitingIn(queue: string): Promise<number> {
    return this.site.store.searches.count(queue, this.site.now() - LEASE_MS);
  }

  /**
   * With `resume`, the wait goes on from that of a search that has just come to nothing. It is passed over until it is
   * asked about, so that opponents who never come cannot keep its player from the bot.
   */
  async begin(player: string, queue: string, resume: boolean): Promise<Search> {
    const { store, settings } = this.site;
    const now = this.site.now();
    const last = resume ? await store.searches.of(player) : undefined;
    const created_at = last?.queue === queue && now - last.seen_at < RESUME_MS ? last.created_at : now;
    const { mu } = settings.ratings === 'on' ? await store.ratings.skillOf(player, queue) : NEW_SKILL;
    const id = newId();
    await store.searches.begin({ player, id, queue, mu, created_at, seen_at: resume ? now - LEASE_MS : now });
    return resume ? this.describe(await this.find(player, id)) : this.look(player, id);
  }

  /** `admit` may refuse the room that a pair would take. */
  async look(player: string, id: string, admit?: () => Promise<void>): Promise<Search> {
    const { searches } = this.site.store;
    const now = this.site.now();
    const search = await this.find(player, id);
    if (search.room !== null) return this.describe(search);
    if (now - search.seen_at >= RENEW_MS) await searches.renew(search, now);
    const other = (await searches.near(search, now - LEASE_MS)).find((each) => areClose(search, each, now));
    if (!other) return this.describe(search);
    await admit?.();
    return this.openRoom([search, other]);
  }

  /** A person who was found meanwhile comes first. */
  async takeBot(player: string, id: string): Promise<Search> {
    const search = await this.find(player, id);
    const { room, botLevel } = this.describe(search);
    if (room !== null) return this.describe(search);
    if (botLevel === null)
      fail(409, 'not-now', { action: 'bot' }, `A bot is offered after ${BOT_AFTER_MS / 1000} seconds of waiting.`);
    return this.openRoom([search], botLevel);
  }

  /** Its `room` is null unless a match is still to be played there. */
  private async find(player: string, id: string): Promise<SearchRow> {
    const { store, rooms, settings } = this.site;
    const search = await store.searches.of(player);
    if (!search || !settings.quickPlay.includes(search.queue))
      fail(404, 'not-found', { what: 'search' }, 'There is no such search. Begin another.');
    if (search.id !== id) fail(409, 'replaced', {}, 'You are looking for an opponent somewhere else.');
    if (search.room === null || (await rooms.directory.find(search.room))?.playing) return search;
    await store.searches.reopen(search);
    return { ...search, room: null };
  }

  /** The room comes first, so that it is there for whoever reads of it. The reply is about the first search. */
  private async openRoom(searches: SearchRow[], botLevel?: number): Promise<Search> {
    const { store, rooms, settings } = this.site;
    const [{ player, id, queue }] = searches;
    const pair = { players: searches.map((each) => each.player), botLevel, rates: settings.ratings === 'on' };
    const room = await rooms.create({ variant: queue, firstTo: 1, seats: 2, public: false }, pair);
    // If the answer is lost, the room may have been given. It closes by itself when nobody comes.
    if (!(await store.searches.assign(searches, room.id))) await rooms.discard(room.id);
    return this.describe(await this.find(player, id));
  }

  private describe(search: SearchRow): Search {
    const { id, queue, room } = search;
    const waitedMs = Math.max(0, this.site.now() - search.created_at);
    return { id, queue, waitedMs, botLevel: waitedMs >= BOT_AFTER_MS ? botLevelFor(search) : null, room };
  }
}
