// The list of rooms. Each process keeps its own in memory and copies them to Redis, which may therefore forget all.
import { randomBytes } from 'node:crypto';
import type { ChainableCommander } from 'ioredis';
import type { RoomListing } from '../../core/match/protocol.ts';
import type { Directory } from '../rooms/directory.ts';
import { Unreachable } from '../store/errors.ts';
import type { Bus } from './redis.ts';

export const BEAT_MS = 2000;
/** A process that is silent for this long is taken to be dead. */
const LEASE_MS = 10_000;
/** Its rooms are remembered for longer, so that their players can be told why they are gone. */
const MEMORY_MS = 120_000;

async function resultsOf(commands: ChainableCommander): Promise<unknown[]> {
  return ((await commands.exec()) ?? []).map(([error, result]) => {
    if (error) throw error;
    return result;
  });
}

export class RedisDirectory implements Directory {
  readonly home: string = randomBytes(8).toString('hex');
  private readonly own = new Map<string, RoomListing>();
  private readonly timer = setInterval(() => this.beat(), BEAT_MS);
  /** Redis may not hold what `own` does. */
  private stale = true;
  private unsureUntil = 0;
  private listed = { until: 0, listings: [] as RoomListing[] };

  constructor(private readonly bus: Bus) {
    bus.on('up', () => {
      this.stale = true;
      this.unsureUntil = performance.now() + LEASE_MS;
      void this.beat();
    });
  }

  /** False while other processes may have yet to write their rooms again. Absence then proves nothing. */
  get sure(): boolean {
    return this.bus.up && performance.now() >= this.unsureUntil;
  }

  async put(listing: RoomListing): Promise<void> {
    this.own.set(listing.id, listing);
    await this.write((redis, key) => redis.hset(key, listing.id, JSON.stringify(listing)));
  }

  async remove(id: string): Promise<void> {
    this.own.delete(id);
    await this.write((redis, key) => redis.hdel(key, id));
  }

  async find(id: string): Promise<RoomListing | undefined> {
    const own = this.own.get(id);
    if (own) return own;
    const found = await this.locate(id).catch((error) => {
      throw new Unreachable('rooms', error);
    });
    if (found?.alive) return found.listing;
    if (this.sure) return undefined;
    throw new Unreachable('rooms');
  }

  /** While Redis is away, only this process's own. */
  async list(): Promise<RoomListing[]> {
    if (performance.now() >= this.listed.until) {
      const others = await this.askOthers<string[]>((redis, key) => redis.hvals(key)).catch(() => []);
      const listings = others.flatMap(({ alive, answer }) => (alive ? answer.map((text) => JSON.parse(text)) : []));
      // The longer the list, the dearer it is to read again.
      this.listed = { until: performance.now() + Math.min(listings.length, BEAT_MS), listings };
    }
    return [...this.own.values(), ...this.listed.listings];
  }

  /** A room of another process. */
  async locate(id: string): Promise<{ home: string; alive: boolean; listing: RoomListing } | undefined> {
    const others = await this.askOthers<string | null>((redis, key) => redis.hget(key, id));
    // A kept room is also remembered at a process that has died.
    others.sort((a, b) => Number(b.alive) - Number(a.alive));
    for (const { home, alive, answer } of others) if (answer) return { home, alive, listing: JSON.parse(answer) };
    return undefined;
  }

  async isGone(home: string): Promise<boolean> {
    const { bus } = this;
    const leases = await bus.promptly(bus.redis.exists(bus.key('alive', home))).catch(() => undefined);
    return leases === 0 && this.sure;
  }

  /** Renews this process's lease. */
  async beat(): Promise<void> {
    const { bus, home, stale } = this;
    this.stale = false;
    const [previous] = await this.write((redis, key) => {
      redis.getset(bus.key('alive', home), 1).pexpire(bus.key('alive', home), LEASE_MS).sadd(bus.key('homes'), home);
      if (!stale) return;
      redis.del(key);
      for (const listing of this.own.values()) redis.hset(key, listing.id, JSON.stringify(listing));
    });
    if (!previous && !stale) this.stale = true;
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    const { bus, home } = this;
    await this.write((redis, key) => redis.del(key, bus.key('alive', home)).srem(bus.key('homes'), home));
  }

  /** What fails is made good by a later beat. */
  private async write(change: (redis: ChainableCommander, key: string) => unknown): Promise<unknown[]> {
    const key = this.bus.key('rooms', this.home);
    const commands = this.bus.redis.multi();
    change(commands, key);
    try {
      return await this.bus.promptly(resultsOf(commands.pexpire(key, MEMORY_MS)));
    } catch {
      this.stale = true;
      return [];
    }
  }

  private async askOthers<T>(ask: (redis: ChainableCommander, key: string) => unknown) {
    const { bus } = this;
    const homes = (await bus.promptly(bus.redis.smembers(bus.key('homes')))).filter((home) => home !== this.home);
    const commands = bus.redis.pipeline();
    for (const home of homes) {
      const key = bus.key('rooms', home);
      ask(commands.exists(bus.key('alive', home)).exists(key), key);
    }
    const results = await bus.promptly(resultsOf(commands));
    const others = homes.map((home, index) => {
      const [alive, remembered, answer] = results.slice(3 * index, 3 * index + 3);
      return { home, alive: alive === 1, remembered: remembered === 1, answer: answer as T };
    });
    const forgotten = others.filter(({ alive, remembered }) => !alive && !remembered).map(({ home }) => home);
    if (forgotten.length > 0) bus.redis.srem(bus.key('homes'), forgotten).catch(() => {});
    return others;
  }
}
