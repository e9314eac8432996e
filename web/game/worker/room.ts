// The player's own board in a room, and the boards of a stored match.
import type { Effect } from '../../../core/engine/effects.ts';
import { checkHandling } from '../../../core/engine/handling.ts';
import { fromBase64 } from '../../../core/match/lockstep.ts';
import { Prediction } from '../../../core/match/prediction.ts';
import type { BoardMessage, RoundStart, Sync } from '../../../core/match/protocol.ts';
import type { RoundRecord } from '../../../core/match/referee.ts';
import { type SketchChange, Sketcher } from '../../../core/match/sketch.ts';
import { storedGame } from '../../../core/replay/replay.ts';
import { Tally } from '../../../core/replay/summary.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { LogEntry } from '../../../core/timeline/log.ts';
import { Timeline } from '../../../core/timeline/timeline.ts';
import type { Game, GameSetup, Update } from './game.ts';

export class RoomGame implements Game {
  readonly tally = new Tally();
  readonly timeline: Timeline;
  private readonly effects: Effect[] = [];
  private readonly prediction: Prediction;

  constructor(sandbox: Sandbox, stack: Stack, { handling = {} }: GameSetup, round: RoundStart, first: Sync) {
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
    this.prediction.hear(message);
  }

  update(): Update {
    const { prediction } = this;
    const view = prediction.session.view();
    const result = prediction.final ?? view.result;
    return { view: { ...view, result }, effects: this.effects.splice(0), plays: prediction.report() };
  }
}

/** Runs one board of a stored round, and sketches it every `step` frames. */
export function sketchBoard(
  sandbox: Sandbox,
  stack: Stack,
  round: RoundRecord,
  seat: number,
  step: number,
): (SketchChange | 0)[] {
  const { log, frames, claim } = round.boards[seat];
  const timeline = new Timeline(sandbox, stack, {
    seed: round.seed,
    inRoom: true,
    seating: { seat, seats: round.boards.length },
    ...storedGame({ frames, claim }),
    log: fromBase64(log),
  });
  const sketcher = new Sketcher(round.boards.length);
  const changes = Array.from({ length: Math.ceil(frames / step) + 1 }, (_, index) => {
    timeline.runTo(Math.min(frames, index * step));
    return sketcher.change(timeline.session);
  });
  timeline.close();
  return changes;
}
