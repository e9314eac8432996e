// A process's connections to Redis: one for commands, and one that listens.
import { EventEmitter } from 'node:events';
import { Redis, type RedisOptions } from 'ioredis';
import { Refusal } from '../../core/errors.ts';
import { Overdue, within } from '../http/within.ts';
import { checkAddress, withoutSecrets } from '../store/address.ts';
import { reasonOf, Unwritable } from '../store/errors.ts';

export const RETRY_MS = 500;
const PROMPT_MS = 1000;

/** While Redis is away a command fails at once, and none is sent twice. Silence counts as being away. */
const IMPATIENT = {
  lazyConnect: true,
  enableOfflineQueue: false,
  maxRetriesPerRequest: 0,
  autoResendUnfulfilledCommands: false,
  autoResubscribe: false,
  // Well within a process's lease, so that none is taken for dead because Redis was silent.
  socketTimeout: 6000,
  retryStrategy: () => RETRY_MS,
} satisfies RedisOptions;

/** Between `down` and `up`, messages to this process may have been missed. Outside that, none is. */
export class Bus extends EventEmitter<{ up: []; down: [] }> {
  readonly redis: Redis;
  /** Channels belong to no database, so the number keeps two sites on one Redis apart. */
  readonly prefix: string;
  up = false;
  closed = false;

  private readonly ear: Redis;
  private readonly channels = new Map<string, (text: string) => void>();
  private problem: unknown;
  /** Answers that are late, and have yet to come or fail. */
  private overdue = 0;

  private constructor(readonly url: string) {
    super();
    this.redis = new Redis(url, IMPATIENT);
    this.ear = new Redis(url, IMPATIENT);
    this.prefix = `minosmith:${this.redis.options.db ?? 0}`;
    this.ear.on('message', (channel, text) => this.channels.get(channel)?.(text));
    for (const client of [this.redis, this.ear]) {
      client.on('error', (error) => {
        this.problem = error;
      });
      client.on('close', () => this.turn(false));
    }
  }

  static async open(url: string): Promise<Bus> {
    checkAddress('Redis', url);
    const bus = new Bus(url);
    const clients = [bus.redis, bus.ear];
    try {
      await Promise.all(clients.map((client) => client.connect()));
      // A database that does not exist is reported, and then the first is used.
      if (bus.problem) throw bus.problem;
      await bus.ping();
    } catch (error) {
      bus.close();
      throw new Refusal(
        'unreachable',
        { service: 'redis' },
        `Cannot use Redis at ${withoutSecrets(url)}: ${reasonOf(bus.problem ?? error)}`,
      );
    }
    bus.up = true;
    for (const client of clients) client.on('ready', () => bus.resume().catch(() => {}));
    return bus;
  }

  key(...parts: string[]): string {
    return [this.prefix, ...parts].join(':');
  }

  async listen(channel: string, hear: (text: string) => void): Promise<void> {
    this.channels.set(this.key(channel), hear);
    // If Redis is away, `resume` takes the channel up.
    await this.ear.subscribe(this.key(channel)).catch(() => {});
  }

  /** Resolves to the number of processes that heard. */
  send(channel: string, text: string): Promise<number> {
    return this.redis.publish(this.key(channel), text);
  }

  /** For what a request waits on. Once one answer is a second late, nobody waits until Redis speaks again. */
  async promptly<T>(answer: Promise<T>): Promise<T> {
    const settled = Promise.allSettled([answer]);
    if (this.overdue > 0) throw new Overdue('Redis does not answer.');
    try {
      return await within(PROMPT_MS, answer);
    } catch (error) {
      if (error instanceof Overdue) {
        this.overdue++;
        void settled.then(() => this.overdue--);
      }
      throw error;
    }
  }

  /** Throws unless both connections work, and Redis takes a write. */
  async check(): Promise<void> {
    await (this.up ? this.ping() : this.resume());
    await this.redis.set(this.key('probe'), 1, 'PX', PROMPT_MS).catch((error) => {
      // The first word of Redis's reply is its code.
      const [code] = reasonOf(error).split(' ');
      if (code === 'OOM') throw new Unwritable('full', error);
      throw ['READONLY', 'MISCONF', 'NOREPLICAS'].includes(code) ? new Unwritable('read-only', error) : error;
    });
  }

  close(): void {
    this.closed = true;
    this.redis.disconnect();
    this.ear.disconnect();
  }

  private async ping(): Promise<void> {
    await Promise.all([this.redis.ping(), this.ear.ping()]);
  }

  private async resume(): Promise<void> {
    if (this.channels.size > 0) await this.ear.subscribe(...this.channels.keys());
    await this.ping();
    this.turn(true);
  }

  private turn(up: boolean): void {
    if (this.up === up) return;
    this.up = up;
    this.emit(up ? 'up' : 'down');
  }
}
