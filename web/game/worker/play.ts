// A game that one person plays.

import type { Effect } from '../../../core/engine/effects.ts';
import type { Saved } from '../../../core/engine/state.ts';
import { Tally } from '../../../core/replay/summary.ts';
import type { LogEntry } from '../../../core/timeline/log.ts';
import type { Timeline, TimelineSettings } from '../../../core/timeline/timeline.ts';
import type { Game, Past, Update } from './game.ts';

const START: Past = { log: new Uint8Array(), frame: 0 };

export class SoloGame implements Game {
  readonly timeline: Timeline;
  readonly tally = new Tally();
  protected readonly effects: Effect[] = [];
  private quiet = false;
  private saved: Saved;

  /** `open` makes the timeline, with the listeners that it is given. */
  constructor(open: (listeners: Required<Pick<TimelineSettings, 'listener' | 'followers'>>) => Timeline) {
    this.timeline = open({ listener: (effect) => this.quiet || this.effects.push(effect), followers: [this.tally] });
    this.saved = this.timeline.session.saved;
  }

  apply(entry: LogEntry): void {
    this.timeline.apply(entry);
  }

  advance(frame: number): void {
    this.timeline.runTo(frame);
  }

  /** In silence, and with no key left down. */
  goTo({ log, frame }: Past = START): void {
    const { timeline } = this;
    this.quietly(() => {
      timeline.rewrite(log);
      timeline.seek(frame);
      timeline.cut();
      timeline.session.releaseAll();
    });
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
