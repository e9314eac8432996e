// A game whose code changes while it is played.

import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { heavinessOf } from '../../../core/timeline/heaviness.ts';
import type { LogEntry } from '../../../core/timeline/log.ts';
import { Timeline, type TimelineSettings } from '../../../core/timeline/timeline.ts';
import type { GameSetup, Update } from './game.ts';
import { Journal } from './journal.ts';
import { SoloGame } from './play.ts';

/** Effects are gathered this often, so that a long game's never exist all at once. */
const FRAMES_AT_ONCE = 60;

export class PlaytestGame extends SoloGame {
  private readonly journal: Journal;
  private interrupted = false;
  private readonly opened = this.timeline.session.work;

  /** `furthest` is how far any earlier version has run. Code that ends the game sooner loses none of that. */
  private constructor(
    open: (settings: Pick<TimelineSettings, 'listener' | 'followers' | 'trace'>) => Timeline,
    tracing: boolean,
    private furthest = 0,
  ) {
    super((listeners) => open({ ...listeners, trace: tracing ? 'events' : undefined }));
    this.journal = new Journal(tracing);
  }

  static open(sandbox: Sandbox, stack: Stack, { seed, handling, saved }: GameSetup, tracing: boolean): PlaytestGame {
    return new PlaytestGame(
      (settings) => new Timeline(sandbox, stack, { seed, handling, saved, ...settings }),
      tracing,
    );
  }

  /** The same inputs under other code, run in silence. This game stays as it is. */
  under(stack: Stack, tracing: boolean): PlaytestGame {
    const end = Math.max(this.furthest, this.timeline.frame);
    const next = new PlaytestGame((settings) => this.timeline.rebase(stack, settings), tracing, end);
    const { timeline, journal, effects } = next;
    do {
      timeline.runTo(Math.min(end, timeline.frame + FRAMES_AT_ONCE));
      journal.add(effects.splice(0));
    } while (timeline.frame < end && !timeline.session.result && !timeline.session.state.isStill);
    // At a menu that the inputs do not answer, the rest of them are kept for code that does not ask it.
    next.interrupted = timeline.session.state.isStill;
    if (!next.interrupted) timeline.session.releaseAll();
    return next;
  }

  override apply(entry: LogEntry): void {
    if (this.interrupted) {
      this.timeline.cut();
      this.timeline.session.releaseAll();
      [this.interrupted, this.furthest] = [false, 0];
    }
    super.apply(entry);
  }

  override update(): Update {
    const { effects, ...rest } = super.update();
    this.journal.add(effects);
    const played = effects.filter(({ type }) => type !== 'trace' && type !== 'log');
    const { work, frame } = this.timeline.session;
    return { ...rest, effects: played, notes: this.journal.take(), heaviness: heavinessOf(this.opened, work, frame) };
  }
}
