// All the rounds on one thread. Time comes only with each batch, in order with the inputs, so a stall of this
// thread makes no player's inputs late.
import { isExpected, messageOf } from '../../core/errors.ts';
import { timeAfter } from '../../core/match/protocol.ts';
import type { RoundRecord, RoundSetup } from '../../core/match/referee.ts';
import type { Sandbox } from '../../core/sandbox/machine.ts';
import { frameOf } from '../../core/timeline/log.ts';
import { type Order, type Report, Round } from './round.ts';

type Opening = { type: 'open'; setup: RoundSetup; startsAt: number };

export interface Batch {
  now: number;
  orders: [round: number, at: number, order: Order | Opening][];
}

export type Reports = [round: number, report: Report][];

/** For a round that has no boards to show. */
export function voidRound(problem: string): RoundRecord {
  return { seed: 0, verdict: null, problem, boards: [] };
}

export class Rounds {
  private readonly open = new Map<number, { round: Round; startsAt: number }>();
  private reports: Reports = [];

  constructor(
    private readonly sandbox: Sandbox,
    private readonly stopwatch: () => number,
  ) {}

  run({ now, orders }: Batch): Reports {
    const frameAt = (at: number, startsAt: number): number => Math.max(0, frameOf(timeAfter(at - startsAt)));
    for (const [id, at, order] of orders) {
      this.guard(id, () => {
        if (order.type === 'open') {
          const round = new Round(this.sandbox, order.setup, (each) => this.reports.push([id, each]), this.stopwatch);
          this.open.set(id, { round, startsAt: order.startsAt });
        } else {
          const found = this.open.get(id);
          found?.round.obey(order, frameAt(at, found.startsAt));
        }
      });
    }
    for (const [id, { round, startsAt }] of this.open)
      this.guard(id, () => round.advance(frameAt(now, startsAt), this.open.size === 1) && this.open.delete(id));
    return this.reports.splice(0);
  }

  /** Whatever goes wrong ends one round only. */
  private guard(id: number, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.open.delete(id);
      const problem = isExpected(error) ? error.message : `The server failed to run this match: ${messageOf(error)}`;
      this.reports.push([id, { record: voidRound(problem) }]);
    }
  }
}
