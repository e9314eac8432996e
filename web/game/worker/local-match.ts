// The rounds of a match on one screen: every board, and the referee.
import type { FieldValue } from '../../../core/engine/display.ts';
import type { Effect } from '../../../core/engine/effects.ts';
import type { Handling } from '../../../core/engine/handling.ts';
import type { PieceView, View } from '../../../core/engine/view.ts';
import type { Fault } from '../../../core/errors.ts';
import { BOT_LEVELS } from '../../../core/match/bot-levels.ts';
import { LocalRound } from '../../../core/match/local-round.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { frameOf, isIdle, type LogEntry } from '../../../core/timeline/log.ts';
import { deltaOf } from '../deltas.ts';
import { Journal, type Notes } from './journal.ts';
import { SetWatch } from './set-watch.ts';

export interface MatchSetup {
  seed: number;
  /** By seat: a bot's level, or null for a person. */
  levels: (number | null)[];
  /** Every person's. */
  handling: Handling;
}

export interface SeatEntry {
  seat: number;
  entry: Extract<LogEntry, { kind: 'key' | 'choose' | 'handling' }>;
}

export interface BoardUpdate {
  /** What has changed in its view. */
  delta: ReturnType<typeof deltaOf>;
  effects: Effect[];
  /** The set that is dealt, when it is new. */
  pieces?: PieceView[];
}

export interface RoundEnd {
  winners: number[];
  /** Why it was cut short. */
  problem: string | null;
  fault?: Fault;
}

export interface MatchUpdate {
  frame: number;
  boards: BoardUpdate[];
  /** What the match shows to all. */
  fields: [label: string, value: FieldValue][];
  /** The lines that the match hooks and the people's boards have logged since the last update. */
  notes?: Notes;
  end?: RoundEnd;
}

class Board {
  readonly effects: Effect[] = [];
  readonly set = new SetWatch();
  sent: View | undefined;
}

export class LocalMatch {
  private readonly journal = new Journal();
  private current: { round: LocalRound; boards: Board[] } | undefined;

  constructor(private readonly sandbox: Sandbox) {}

  /** Begins a round, in place of the last. */
  open(stack: Stack, { seed, levels, handling }: MatchSetup): MatchUpdate {
    this.current?.round.close();
    this.current = undefined;
    this.journal.take();
    const boards = levels.map(() => new Board());
    const seats = levels.map((level, seat) => ({
      bot: level === null ? null : { level, pace: BOT_LEVELS[level - 1].pace },
      handling: level === null ? handling : undefined,
      listener: (effect: Effect): void => {
        if (effect.type !== 'log') boards[seat].effects.push(effect);
        else if (level === null) this.journal.add([effect]);
      },
    }));
    const onLog = (plugin: string, text: string): void =>
      this.journal.add([{ type: 'log', frame: this.current?.round.frame ?? 0, plugin, text }]);
    const round = new LocalRound(this.sandbox, { seed, stack, seats, onLog });
    this.current = { round, boards };
    return this.play(0);
  }

  /** Runs to a frame, or to an input, which it applies. */
  play(to: number | SeatEntry): MatchUpdate {
    if (!this.current) throw new Error('No round is open. Reload the page.');
    const { round, boards } = this.current;
    round.tick((typeof to === 'number' ? to : frameOf(to.entry.time)) - round.frame);
    if (typeof to !== 'number' && takes(round, to)) round.apply(to.seat, to.entry);
    const { record, fault } = round;
    return {
      frame: round.frame,
      boards: boards.map((board, seat) => updateOf(round, seat, board)),
      fields: [...round.fields()],
      notes: this.journal.take(),
      end: record && { winners: record.verdict?.winners ?? [], problem: record.problem, fault },
    };
  }
}

/** By the time that an input arrives, its board may be out, or its menu's time may be up. */
function takes(round: LocalRound, { seat, entry }: SeatEntry): boolean {
  const { session, result } = round.seats[seat];
  if (round.record || result) return false;
  if (entry.kind !== 'choose') return !isIdle(entry, session.state);
  const { menu } = session.state;
  return menu?.menu === entry.menu && menu.choices.some(({ id }) => id === entry.choice);
}

function updateOf(round: LocalRound, seat: number, board: Board): BoardUpdate {
  const { session, result } = round.seats[seat];
  const own = session.view();
  const view = {
    ...own,
    fields: [...own.fields, ...round.fields(seat)],
    result: round.record?.verdict?.results[seat] ?? result,
  };
  const delta = deltaOf(board.sent, view);
  board.sent = view;
  return { delta, effects: board.effects.splice(0), pieces: board.set.news(session.state) };
}
