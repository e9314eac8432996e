// Whether the variants that the host has named can be played by two, against each other.
import { isExpected } from '../../../core/errors.ts';
import { pin, stackForSeat } from '../../../core/match/stacks.ts';
import { DEFAULT_QUEUE } from '../../plugins/defaults.ts';
import { resolveAffordably } from '../library/stacks.ts';
import type { Site } from '../site.ts';

type Parts = Pick<Site, 'settings' | 'library' | 'measures' | 'log'>;

const SEATS = [0, 1];
const HOST = { address: 'quick play', person: 'quick play' };

/** Undefined if it can. The answer may change, as plugins are edited, published and hidden. */
async function problemOf({ library, measures }: Parts, queue: string): Promise<string | undefined> {
  try {
    await library.prepare(queue);
    const stack = resolveAffordably(queue, library.known);
    const boards = await Promise.all(
      SEATS.map((seat) => measures.preview(pin(stackForSeat(stack, seat, {})), { seat, seats: SEATS.length }, HOST)),
    );
    const broken = boards.find(({ problem }) => problem !== undefined);
    if (broken) return broken.problem;
    if (boards[0].side !== undefined && boards[0].side === boards[1].side)
      return 'It puts both players on one team, so neither can beat the other.';
    await measures.admitRoom(
      SEATS.map(() => ({ stack: pin(stack), pace: null })),
      HOST,
    );
    return undefined;
  } catch (error) {
    if (isExpected(error)) return error.message;
    throw error;
  }
}

export class QueueChecks {
  /** What the host was last told of each. */
  private readonly told = new Map<string, string | undefined>();

  constructor(private readonly site: Parts) {}

  /** Why the queue is closed, if it is. The host is told of each problem once. */
  async problemOf(queue: string): Promise<string | undefined> {
    const problem = await problemOf(this.site, queue);
    if (problem !== undefined && problem !== this.told.get(queue))
      this.site.log.error({ queue }, `--quick-play: "${queue}" cannot be played, so its queue is closed. ${problem}`);
    this.told.set(queue, problem);
    return problem;
  }

  /** For the start. The default is left until it is played, which spares most servers a thread. */
  async checkAll(): Promise<void> {
    for (const queue of this.site.settings.quickPlay) if (queue !== DEFAULT_QUEUE) await this.problemOf(queue);
  }
}
