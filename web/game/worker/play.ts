// A game that one person, or the bot, plays.

import { Bot } from '../../../core/bot/bot.ts';
import type { Effect } from '../../../core/engine/effects.ts';
import type { Saved } from '../../../core/engine/state.ts';
import { Tally } from '../../../core/replay/summary.ts';
import type { LogEntry } from '../../../core/timeline/log.ts';
import type { Timeline, TimelineSettings } from '../../../core/timeline/timeline.ts';
import type { Game, Update } from './game.ts';

/** A bot that thinks slowly falls behind the clock, and the picture keeps moving. */
const BOT_FRAMES_AT_ONCE = 8;

export class SoloGame implements Game {
  readonly timeline: Timeline;
  readonly tally = new Tally();
  protected readonly effects: Effect[] = [];
  private quiet = false;
  private saved: Saved;
  private readonly bot: Bot | undefined;

  /** `open` makes the timeline, with the listeners that it is given. */
  constructor(open: (listeners: Required<Pick<TimelineSettings, 'listener' | 'followers'>>) => Timeline, bot = false) {
    this.timeline = open({ listener: (effect) => this.quiet || this.effects.push(effect), followers: [this.tally] });
    this.saved = this.timeline.session.saved;
    this.bot = bot ? new Bot(this.timeline.session) : undefined;
  }

  apply(entry: LogEntry): void {
    this.timeline.apply(entry);
  }

  advance(frame: number): void {
    const { timeline, bot } = this;
    if (bot) {
      const last = Math.min(frame, timeline.frame + BOT_FRAMES_AT_ONCE);
      while (timeline.frame < last && !timeline.session.result && !bot.isStuck) bot.step();
    } else timeline.runTo(frame);
  }

  update(): Update {
    const { session } = this.timeline;
    const { saved } = session.state;
    const update: Update = { view: session.view(), effects: this.effects.splice(0) };
    if (saved !== this.saved) update.progress = { saved, log: session.log.bytes, frame: session.frame };
    this.saved = saved;
    return update;
  }

  /** The page hears nothing of what `work` does. */
  protected quietly(work: () => void): void {
    this.quiet = true;
    try {
      work();
    } finally {
      this.quiet = false;
    }
  }
}
