// One board of a round, run so that the match can be told of it in order.
import type { Listener } from '../engine/effects.ts';
import type { Result } from '../engine/state.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import type { Seating, Session } from '../timeline/session.ts';
import { Timeline, type TimelineSettings } from '../timeline/timeline.ts';
import { isHooked } from './rules.ts';
import { endOf, startOf, Track } from './track.ts';
import type { Standing } from './verdict.ts';

export interface BoardSettings extends Pick<TimelineSettings, 'seed' | 'handling' | 'budget' | 'listener' | 'trace'> {
  seating: Seating;
}

export class MatchBoard implements Standing {
  readonly timeline: Timeline;
  readonly track: Track;
  /** The stat `team`, as the game begins, puts boards on one side. */
  readonly side: string;
  /** Set when it was ended from outside. Its own game knows nothing of that. */
  stopped: Result | null = null;

  constructor(sandbox: Sandbox, stack: Stack, settings: BoardSettings) {
    this.track = new Track(isHooked(stack));
    const listener: Listener = (effect) => {
      if (effect.type === 'send') this.track.outbox.push(effect);
      settings.listener?.(effect);
    };
    this.timeline = new Timeline(sandbox, stack, { ...settings, inRoom: true, listener });
    const { team } = this.stats;
    this.side = team === undefined ? `seat ${settings.seating.seat}` : `team ${team}`;
    this.report(startOf(0));
  }

  get session(): Session {
    return this.timeline.session;
  }

  get frame(): number {
    return this.session.frame;
  }

  get stats(): Readonly<Record<string, number>> {
    return this.session.game.stats;
  }

  get result(): Result | null {
    return this.session.result ?? this.stopped;
  }

  /** No more inputs are to come before the frame `goal`. Where match hooks follow the board, it goes only one frame. */
  step(goal: number = this.frame + 1): void {
    const { frame, session } = this;
    this.report(endOf(frame));
    if (this.result) return;
    // A buried piece ends its game before the frame is counted.
    this.timeline.runTo(this.track.isFollowed || session.state.buried ? frame + 1 : goal);
    this.report(startOf(Math.max(frame + 1, this.frame)));
  }

  /** Call it after inputs, which may have ended the game. */
  reportEnd(): void {
    if (this.result) this.report(endOf(this.frame));
  }

  private report(moment: number): void {
    this.track.close(moment, this.session.state, this.result);
  }
}
