// The player's own board in a room.
import type { Effect } from '../../../core/engine/effects.ts';
import { checkHandling } from '../../../core/engine/handling.ts';
import { Prediction } from '../../../core/match/prediction.ts';
import type { BoardMessage, Field, RoundStart, Sync } from '../../../core/match/protocol.ts';
import { Tally } from '../../../core/replay/summary.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { LogEntry } from '../../../core/timeline/log.ts';
import type { Timeline } from '../../../core/timeline/timeline.ts';
import type { Game, GameSetup, Update } from './game.ts';

export class RoomGame implements Game {
  readonly tally = new Tally();
  readonly timeline: Timeline;
  private readonly effects: Effect[] = [];
  private readonly prediction: Prediction;
  /** What the match's plugins show beside this board. */
  private shown: Field[];

  constructor(
    sandbox: Sandbox,
    stack: Stack,
    { handling = {} }: GameSetup,
    round: RoundStart,
    first: Sync & BoardMessage,
  ) {
    this.shown = first.fields ?? [];
    this.prediction = new Prediction(sandbox, stack, round, first, (effect) => this.effects.push(effect), [this.tally]);
    this.timeline = this.prediction.timeline;
    this.apply({ kind: 'handling', handling: checkHandling(handling), time: 0 });
  }

  apply(entry: LogEntry): void {
    this.prediction.apply(entry);
  }

  advance(frame: number): void {
    this.prediction.advanceTo(frame);
  }

  hear(message: BoardMessage): void {
    this.shown = message.fields ?? this.shown;
    this.prediction.hear(message);
  }

  update(): Update {
    const { prediction } = this;
    const view = prediction.session.view();
    const result = prediction.final ?? view.result;
    const fields = [...view.fields, ...this.shown];
    return { view: { ...view, fields, result }, effects: this.effects.splice(0), plays: prediction.report() };
  }
}
