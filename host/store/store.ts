import { Migrator, sql } from 'kysely';
import { Refusal } from '../../core/errors.ts';
import { Assets } from './assets.ts';
import { Belongings } from './belongings.ts';
import { Boards } from './boards.ts';
import { Carries } from './carries.ts';
import { Copies } from './copies.ts';
import { StoredCosts } from './costs.ts';
import { Dailies } from './dailies.ts';
import { Deletion } from './deletion/deletion.ts';
import { Matches } from './matches.ts';
import * as site from './migrations/001-site.ts';
import * as matches from './migrations/002-matches.ts';
import * as holders from './migrations/003-holders.ts';
import * as carries from './migrations/004-carries.ts';
import * as waitingRuns from './migrations/005-waiting-runs.ts';
import * as progress from './migrations/006-progress.ts';
import * as assets from './migrations/007-assets.ts';
import * as rooms from './migrations/008-rooms.ts';
import * as pins from './migrations/009-pins.ts';
import * as ratings from './migrations/010-ratings.ts';
import * as daily from './migrations/011-daily.ts';
import * as profiles from './migrations/012-profiles.ts';
import * as reports from './migrations/013-reports.ts';
import { Mods } from './mods.ts';
import { DAY_MS, WEEK_MS } from './periods.ts';
import { Players } from './players.ts';
import { Plugins } from './plugins.ts';
import { Popularity } from './popularity.ts';
import { Profiles } from './profiles.ts';
import { StoredProgress } from './progress.ts';
import { Ratings } from './ratings.ts';
import { Reports } from './reports.ts';
import { StoredRooms } from './rooms.ts';
import { Runs } from './runs.ts';
import { Searches } from './searches.ts';
import { PlayerSettings } from './settings.ts';
import { Shop } from './shop.ts';
import { dropStaleStandings } from './standings.ts';
import type { Db } from './tables.ts';
import { Waiting } from './waiting.ts';

/** A released migration never changes. A change of format, in a JSON column too, adds one. */
const MIGRATIONS = {
  '001-site': site,
  '002-matches': matches,
  '003-holders': holders,
  '004-carries': carries,
  '005-waiting-runs': waitingRuns,
  '006-progress': progress,
  '007-assets': assets,
  '008-rooms': rooms,
  '009-pins': pins,
  '010-ratings': ratings,
  '011-daily': daily,
  '012-profiles': profiles,
  '013-reports': reports,
};

/** All that a site keeps. */
export class Store {
  readonly players: Players;
  readonly profiles: Profiles;
  readonly settings: PlayerSettings;
  readonly belongings: Belongings;
  readonly deletion: Deletion;
  readonly plugins: Plugins;
  readonly assets: Assets;
  readonly runs: Runs;
  readonly waiting: Waiting;
  readonly costs: StoredCosts;
  readonly progress: StoredProgress;
  readonly boards: Boards;
  readonly dailies: Dailies;
  readonly copies: Copies;
  readonly carries: Carries;
  readonly mods: Mods;
  readonly popularity: Popularity;
  readonly reports: Reports;
  readonly shop: Shop;
  readonly matches: Matches;
  readonly ratings: Ratings;
  readonly searches: Searches;
  readonly rooms: StoredRooms;

  constructor(readonly db: Db) {
    this.players = new Players(db);
    this.profiles = new Profiles(db);
    this.settings = new PlayerSettings(db);
    this.belongings = new Belongings(db);
    this.deletion = new Deletion(db, () => this.upgradedBy('010-ratings'));
    this.plugins = new Plugins(db);
    this.assets = new Assets(db);
    this.runs = new Runs(db);
    this.waiting = new Waiting(db);
    this.costs = new StoredCosts(db);
    this.progress = new StoredProgress(db);
    this.boards = new Boards(db);
    this.dailies = new Dailies(db);
    this.copies = new Copies(db);
    this.carries = new Carries(db);
    this.mods = new Mods(db);
    this.popularity = new Popularity(db);
    this.reports = new Reports(db);
    this.shop = new Shop(db);
    this.matches = new Matches(db);
    this.ratings = new Ratings(db);
    this.searches = new Searches(db);
    this.rooms = new StoredRooms(db);
  }

  /** Brings the tables up to date, in one transaction. If they are, it writes nothing. */
  async migrate(): Promise<void> {
    const names = Object.keys(MIGRATIONS);
    // A new database has no such table. Any other failure meets the migrator too.
    const applied = await this.applied().catch(() => []);
    if (applied.some(({ name }) => !names.includes(name)))
      throw new Refusal(
        'other-version',
        { what: 'database' },
        'it was written by a newer Minosmith. Upgrade, or restore a backup made by this version.',
      );
    if (applied.length === names.length) return;
    const migrator = new Migrator({ db: this.db, provider: { getMigrations: async () => MIGRATIONS } });
    const { error } = await migrator.migrateToLatest();
    if (error) throw error;
  }

  /** An older server writes, removes and bans scores without their standings. */
  async catchUp(): Promise<void> {
    if (Date.now() >= (await this.upgradedBy('011-daily'))) return;
    await dropStaleStandings(this.db);
    await daily.fillStandings(this.db);
  }

  /** Servers are upgraded one at a time. By this time, none is taken to be older than the migration. */
  private async upgradedBy(migration: keyof typeof MIGRATIONS): Promise<number> {
    const added = (await this.applied()).find(({ name }) => name === migration);
    return added ? Date.parse(added.timestamp) + WEEK_MS : 0;
  }

  /** When this database was made, to the millisecond. */
  async madeAt(): Promise<string> {
    return (await this.applied())[0].timestamp;
  }

  private async applied(): Promise<{ name: string; timestamp: string }[]> {
    const query = sql<{ name: string; timestamp: string }>`select * from kysely_migration order by name`;
    return (await query.execute(this.db)).rows;
  }

  /** Removes what nothing leads to any more. Matches have links, so they go only if `matchDays` is given. */
  async sweep(now: number, matchDays?: number): Promise<void> {
    await this.reports.sweep(now);
    await this.deletion.finish();
    await this.searches.sweep(now);
    await this.runs.sweep(now);
    await this.costs.sweep(now);
    await this.shop.sweep();
    if (matchDays !== undefined) await this.matches.removeBefore(now - matchDays * DAY_MS);
  }

  close(): Promise<void> {
    return this.db.destroy();
  }
}
