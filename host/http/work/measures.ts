// What a stack would cost this server, found by playing it for a moment, and whether the server can afford that.
import type { HeavinessReply } from '../../../core/api/scores.ts';
import { isExpected, Refusal } from '../../../core/errors.ts';
import { type Occupant, skillOf } from '../../../core/match/bot-levels.ts';
import type { Preview } from '../../../core/match/preview.ts';
import { type PinnedStack, ROOM_LIMITS } from '../../../core/match/protocol.ts';
import type { Seating } from '../../../core/timeline/session.ts';
import { isTemporary } from '../../store/errors.ts';
import type { MeasuredBot } from '../../workers/measure-bot.ts';
import { Busy } from '../../workers/pool.ts';
import type { Payer } from '../../workers/shares.ts';
import type { Measured } from '../../workers/tasks.ts';
import { Learnt, StackTasks, type TaskParts } from './stack-tasks.ts';

const MOST_KEPT = 5000;
/** A round falls behind its clock while its bots find their first moves, and is ended at 12 s. */
const LONGEST_SECONDS = { opening: 30, firstMoves: 8 };
/** Only what the bots leave of the core makes up for their first moves, and it must do so in this time. */
const CATCHING_UP_SECONDS = 30;

type Seat = Occupant & { stack: PinnedStack };
type Load = Pick<Measured, 'cores' | 'seconds'>;

const cores = (count: number): string => `${count.toFixed(2)} ${count < 1 ? 'of a core' : 'cores'}`;

export class Measures {
  /** By hash. */
  private readonly boards = new Learnt<Measured>({ max: MOST_KEPT });
  /** By hash and skill. */
  private readonly bots = new Learnt<MeasuredBot>({ max: MOST_KEPT });
  private readonly previews = new Learnt<Preview>({ max: MOST_KEPT });
  private readonly tasks: StackTasks;

  /** `heaviest` is the most cores that a game may take, as it is played. */
  constructor(
    private readonly parts: TaskParts,
    private readonly heaviest: number,
  ) {
    this.tasks = new StackTasks(parts, 'measure this game');
  }

  /** A round runs on one thread. */
  private get roomCores(): number {
    return Math.min(1, this.heaviest);
  }

  async describe(stack: PinnedStack, payer: Payer): Promise<HeavinessReply> {
    const { opening, play, cores, seconds, failed } = await this.of(stack, payer);
    const seats = failed ? Infinity : Math.min(this.roomCores / cores, LONGEST_SECONDS.opening / seconds);
    const ranked = failed || cores <= this.heaviest;
    return { opening, play, ranked, seats: Math.min(ROOM_LIMITS.players, Math.floor(seats)) };
  }

  /** Throws a `Refusal` if it is too heavy to rank. */
  async admitRuns(stack: PinnedStack, payer: Payer): Promise<void> {
    const needs = (await this.ifPlayable(stack, payer))?.cores ?? 0;
    if (needs <= this.heaviest) return;
    throw new Refusal(
      'too-heavy',
      { for: 'ranking', cores: needs, limit: this.heaviest },
      `Too heavy for this server to rank: it takes ${cores(needs)}, and the limit is ${this.heaviest}.`,
    );
  }

  /** Throws a `Refusal` if these boards and their bots are too heavy to referee together. */
  async admitRoom(seats: Seat[], payer: Payer): Promise<void> {
    const boards: Measured[] = [];
    for (const { stack } of seats) {
      const measured = await this.ifPlayable(stack, payer);
      if (!measured) return;
      boards.push(measured);
    }
    const lighter = seats.length > 2 ? 'fewer players, or lighter rules' : 'lighter rules';
    this.checkLoad(boards, LONGEST_SECONDS.opening, {
      subject: `${seats.length} boards of this game are`,
      wait: 'to open',
      advice: lighter,
    });
    const withBots: Load[] = [];
    for (const [index, seat] of seats.entries()) {
      const { cores, seconds } = (await this.ofBot(seat, payer)) ?? { cores: boards[index].cores, seconds: 0 };
      withBots.push({ cores: cores + seconds / CATCHING_UP_SECONDS, seconds });
    }
    this.checkLoad(withBots, LONGEST_SECONDS.firstMoves, {
      subject: 'In this game, these bots are',
      wait: 'over their first moves',
      advice: 'fewer bots, lower levels, or lighter rules',
    });
  }

  /** Empty while the server is too busy to look, or will not. The match then says what is wrong. */
  preview(stack: PinnedStack, seating: Seating, payer: Payer): Promise<Preview> {
    const key = `${stack.hash} seat ${seating.seat} of ${seating.seats}`;
    return this.tasks
      .once(this.previews, key, stack, payer, (loaded, how) =>
        this.parts.threads.run('preview', { stack: loaded, seating }, how),
      )
      .catch((error) => {
        if (isExpected(error) || error instanceof Busy || isTemporary(error)) return {};
        throw error;
      });
  }

  private checkLoad(loads: Load[], longest: number, words: Record<'subject' | 'wait' | 'advice', string>): void {
    const needs = loads.reduce((sum, each) => sum + each.cores, 0);
    const seconds = loads.reduce((sum, each) => sum + each.seconds, 0);
    const limit = this.roomCores;
    if (needs <= limit && seconds <= longest) return;
    const why =
      needs > limit
        ? `they take ${cores(needs)}, and the limit is ${limit}`
        : `they take ${Math.ceil(seconds)} s ${words.wait}, and the limit is ${longest}`;
    throw new Refusal(
      'too-heavy',
      { for: 'room', cores: needs, limit, seconds },
      `${words.subject} too heavy for this server to referee: ${why}. Try ${words.advice}.`,
    );
  }

  /** A stack that fails or is refused says so better itself, when it is played. */
  private async ifPlayable(stack: PinnedStack, payer: Payer): Promise<Measured | undefined> {
    try {
      const measured = await this.of(stack, payer);
      return measured.failed ? undefined : measured;
    } catch (error) {
      if (isExpected(error)) return undefined;
      throw error;
    }
  }

  private of(stack: PinnedStack, payer: Payer): Promise<Measured> {
    return this.tasks.once(this.boards, stack.hash, stack, payer, (loaded, how) =>
      this.parts.threads.run('measure', loaded, how),
    );
  }

  /** Undefined for a person, and for a bot whose game fails: its round says so better. */
  private async ofBot(seat: Seat, payer: Payer): Promise<MeasuredBot | undefined> {
    const skill = skillOf(seat);
    if (!skill) return undefined;
    const key = `${seat.stack.hash} ${skill.strength} ${skill.pace}`;
    return this.tasks
      .once(this.bots, key, seat.stack, payer, (stack, how) =>
        this.parts.threads.run('measureBot', { stack, skill }, how),
      )
      .catch((error) => {
        if (isExpected(error)) return undefined;
        throw error;
      });
  }
}
