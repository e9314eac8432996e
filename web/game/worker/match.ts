// What a room's worker does: the player's own board, and the boards of a stored match.
import type { Effect } from '../../../core/engine/effects.ts';
import type { Handling } from '../../../core/engine/handling.ts';
import { fromBase64 } from '../../../core/match/lockstep.ts';
import { Prediction } from '../../../core/match/prediction.ts';
import type { BoardMessage, Play, RoundStart, Sync } from '../../../core/match/protocol.ts';
import type { RoundRecord } from '../../../core/match/referee.ts';
import { type SketchChange, Sketcher } from '../../../core/match/sketch.ts';
import { Playback } from '../../../core/replay/playback.ts';
import { REPLAY_BUDGET } from '../../../core/sandbox/fuel.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { LogEntry } from '../../../core/timeline/log.ts';
import { Session } from '../../../core/timeline/session.ts';
import { setOf, type Update } from './play.ts';

export interface MatchUpdate extends Update {
  /** For the server. */
  plays: Play[];
}

export class MatchRunner {
  private current: Prediction | undefined;
  private readonly effects: Effect[] = [];

  constructor(private readonly sandbox: Sandbox) {}

  open(stack: Stack, round: RoundStart, first: Sync, handling: Handling): MatchUpdate {
    this.current?.close();
    this.current = new Prediction(this.sandbox, stack, round, first, (effect) => this.effects.push(effect));
    this.effects.length = 0;
    this.current.apply({ kind: 'handling', handling, time: 0 });
    return { ...this.update(), pieces: setOf(this.current.session) };
  }

  apply(entry: LogEntry): MatchUpdate {
    this.game().apply(entry);
    return this.update();
  }

  advance(frame: number): MatchUpdate {
    this.game().advanceTo(frame);
    return this.update();
  }

  hear(message: BoardMessage): MatchUpdate {
    this.game().hear(message);
    return this.update();
  }

  /** Runs one board of a stored round, and sketches it every `step` frames. */
  film(stack: Stack, { seed, boards }: RoundRecord, seat: number, step: number): (SketchChange | 0)[] {
    const { log, frames, claim } = boards[seat];
    const budget = claim.result?.fault?.kind === 'time' ? 1 : REPLAY_BUDGET;
    const playback = new Playback(new Session(this.sandbox, stack, { seed, budget, record: false }), fromBase64(log));
    const sketcher = new Sketcher();
    const changes = Array.from({ length: Math.ceil(frames / step) + 1 }, (_, index) => {
      playback.runTo(Math.min(frames, index * step));
      return sketcher.change(playback.session);
    });
    playback.session.close();
    return changes;
  }

  private game(): Prediction {
    if (!this.current) throw new Error('No game is open.');
    return this.current;
  }

  private update(): MatchUpdate {
    const game = this.game();
    const view = game.session.view();
    return {
      view: { ...view, result: game.final ?? view.result },
      effects: this.effects.splice(0),
      plays: game.report(),
    };
  }
}
