// What a stack would cost this server, found by playing it for a moment, and whether the server can afford that.
import type { HeavinessReply } from '../../../core/api/scores.ts';
import { isExpected, Refusal } from '../../../core/errors.ts';
import { type PinnedStack, ROOM_LIMITS } from '../../../core/match/protocol.ts';
import { unpin } from '../../../core/match/stacks.ts';
import { checkRoom, countsOf, Line } from '../../workers/line.ts';
import type { Payer } from '../../workers/shares.ts';
import type { Measured } from '../../workers/tasks.ts';
import type { Threads } from '../../workers/threads.ts';
import type { Library } from '../library.ts';
import type { HiddenMods } from './hidden.ts';
import type { Ledger } from './ledger.ts';

const MOST_KEPT = 5000;
const MOST_WAITING = 200;
const LONGEST_OPENING_SECONDS = 30;

const cores = (count: number): string => `${count.toFixed(2)} ${count < 1 ? 'of a core' : 'cores'}`;

export class Measures {
  /** By hash, the oldest first. */
  private readonly kept = new Map<string, Measured>();
  private readonly line = new Line();

  /** `heaviest` is the most cores that a game may take, as it is played. */
  constructor(
    private readonly parts: { threads: Threads; library: Library; hidden: HiddenMods; ledger: Ledger },
    private readonly heaviest: number,
  ) {}

  /** A round runs on one thread. */
  private get roomCores(): number {
    return Math.min(1, this.heaviest);
  }

  async describe(stack: PinnedStack, payer: Payer): Promise<HeavinessReply> {
    const { opening, play, cores, seconds, failed } = await this.of(stack, payer);
    const seats = failed ? Infinity : Math.min(this.roomCores / cores, LONGEST_OPENING_SECONDS / seconds);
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

  /** Throws a `Refusal` if these boards are too heavy to referee together. */
  async admitRoom(seats: { stack: PinnedStack; pace: number | null }[], payer: Payer): Promise<void> {
    let [needs, seconds] = [0, 0];
    for (const { stack, pace } of seats) {
      const measured = await this.ifPlayable(stack, payer);
      if (!measured) return;
      needs += measured.cores + (pace ?? 0) * measured.botCores;
      seconds += measured.seconds;
    }
    const limit = this.roomCores;
    if (needs <= limit && seconds <= LONGEST_OPENING_SECONDS) return;
    const why =
      needs > limit
        ? `they take ${cores(needs)}, and the limit is ${limit}`
        : `they take ${Math.ceil(seconds)} s to open, and the limit is ${LONGEST_OPENING_SECONDS}`;
    const advice = seats.length > 2 ? 'fewer players, or lighter rules' : 'lighter rules';
    throw new Refusal(
      'too-heavy',
      { for: 'room', cores: needs, limit, seconds },
      `${seats.length} boards of this game are too heavy for this server to referee: ${why}. Try ${advice}.`,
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

  private async of(stack: PinnedStack, payer: Payer): Promise<Measured> {
    const { kept, line } = this;
    const known = kept.get(stack.hash);
    if (known) return known;
    checkRoom(countsOf(line.payers, payer), MOST_WAITING, 'measure this game');
    // People who ask at once each measure it, so that none waits in another's place in the line.
    return this.parts.hidden.guard(stack.plugins, (signal) =>
      line.take(payer, stack.hash, async () => kept.get(stack.hash) ?? this.measure(stack, payer, signal)),
    );
  }

  private async measure(stack: PinnedStack, payer: Payer, signal: AbortSignal): Promise<Measured> {
    const { kept } = this;
    const { threads, library, ledger } = this.parts;
    const loaded = unpin(stack, await library.load(stack.plugins.map(({ hash }) => hash)));
    const measured = await threads.run('measure', loaded, { payer, signal, onCosts: ledger.for('checks') });
    kept.set(stack.hash, measured);
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value as string);
    return measured;
  }
}
