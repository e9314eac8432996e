// One place in a room, over a real socket, for the built-in bot or an outside one.
import { randomUUID } from 'node:crypto';
import { Refusal } from '../../core/errors.ts';
import { BotPlayer } from '../../core/match/bot-player.ts';
import type { LinkSettings, RoomLink } from '../../core/match/link.ts';
import type { MemberState, PinnedStack, ServerMessage } from '../../core/match/protocol.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import { sandbox } from '../package.ts';
import { OutsideBot, type OutsideBotSettings } from '../tbp/bot.ts';
import { Misses } from '../tbp/misses.ts';
import { OutsidePlayer } from '../tbp/player.ts';

const LONGEST_NAME = 20;

export interface SeatPlan {
  name: string;
  /** In pieces a second. */
  pace: number;
  strength: number;
  /** Seconds into a round after which the built-in bot starts to slip. */
  stamina: number;
  outside?: OutsideBotSettings;
}

export interface SeatServices {
  dial: LinkSettings['dial'];
  stackOf(pinned: PinnedStack): Stack | undefined;
  say(note: string): void;
}

export class BotSeat {
  readonly link: RoomLink;
  private readonly player: BotPlayer;
  private outside: { bot: OutsideBot; misses: Misses } | undefined;
  private failure: unknown;

  constructor(
    private readonly plan: SeatPlan,
    private readonly services: SeatServices,
  ) {
    const { name, pace, strength, stamina } = plan;
    this.player = new BotPlayer({
      dial: (on) => services.dial({ ...on, message: (text) => this.keepFailure(() => on.message(text)) }),
      now: () => performance.now(),
      hello: { token: randomUUID(), name },
      sandbox: sandbox(),
      stackOf: services.stackOf,
      pace,
      strength,
      stamina: 60 * stamina,
      playerFor: (session) =>
        this.outside && new OutsidePlayer(session, this.outside.bot, this.outside.misses, 60 / pace),
      onChange: (message) => this.hear(message),
    });
    this.link = this.player.link;
  }

  get member(): MemberState | undefined {
    return this.link.room?.members.find(({ id }) => id === this.link.you);
  }

  /** Starts the outside bot, if the seat has one, and takes its name with `suffix` after it. */
  async start(suffix: string): Promise<void> {
    const { outside } = this.plan;
    if (!outside || this.link.status === 'closed') return;
    const bot = new OutsideBot(outside);
    this.outside = { bot, misses: new Misses(outside.command, this.services.say) };
    await bot.greet();
    // Only what any server takes for a name.
    const words = bot.name.match(/[a-z\d][\w.+-]*/gi);
    if (words) this.link.send({ type: 'name', name: words.join(' ').slice(0, LONGEST_NAME - suffix.length) + suffix });
  }

  /** Call it about once a frame. Throws a `Refusal` if the seat cannot play on. */
  tick(): void {
    const { link, failure } = this;
    if (failure) throw failure;
    if (link.status === 'closed') throw new Refusal('match-stopped', {}, link.problem);
    this.outside?.bot.checkAlive();
    this.player.tick();
  }

  async leave(): Promise<void> {
    this.link.send({ type: 'leave' });
    this.link.close();
    this.outside?.misses.sayTotal();
    await this.outside?.bot.close();
  }

  /** What is thrown from a socket's event would end the process, and leave an outside bot running. */
  private keepFailure(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.failure ??= error;
    }
  }

  private hear(message?: ServerMessage): void {
    // A bot whose name is someone else's plays under the one that it came with.
    if (message?.type === 'refused' && message.values?.what === 'name') return;
    if (message?.type === 'refused' || (message?.type === 'closed' && !message.retry))
      this.failure ??= new Refusal(message.code ?? 'unknown', message.values ?? {}, message.message);
    if (message?.type === 'round' || (message?.type === 'sync' && message.final)) this.outside?.bot.stop();
  }
}
