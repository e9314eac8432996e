// A game whose code changes while it is played.

import type { Sandbox } from '../../../core/sandbox/machine.ts';
import { SlipObserver, WriteObserver } from '../../../core/sandbox/observers.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { heavinessOf } from '../../../core/timeline/heaviness.ts';
import type { LogEntry } from '../../../core/timeline/log.ts';
import { Timeline, type TimelineSettings } from '../../../core/timeline/timeline.ts';
import type { GameSetup, Update } from './game.ts';
import { Journal } from './journal.ts';
import { SoloGame } from './play.ts';

/** Effects are gathered this often, so that a long game's never exist all at once. */
const FRAMES_AT_ONCE = 60;

/** Only the inspector goes back, so no other playtest takes snapshots. */
const WATCHING = {
  inspected: { trace: 'events', observer: WriteObserver, memory: 16 * 2 ** 20 },
  plain: { trace: 'slips', observer: SlipObserver },
} satisfies Record<string, Partial<TimelineSettings>>;

export class PlaytestGame extends SoloGame {
  private readonly journal: Journal;
  /** There are inputs still to come, which a new one replaces. */
  private interrupted = false;
  /** The slider has taken it back from `furthest`. */
  private rewound = false;
  private readonly opened = this.timeline.session.work;

  /** `furthest` is how far any earlier version has run. Code that ends the game sooner loses none of that. */
  private constructor(
    open: (settings: Omit<TimelineSettings, 'seed' | 'handling' | 'log'>) => Timeline,
    tracing: boolean,
    private furthest = 0,
  ) {
    const journal = new Journal(tracing);
    const watching = tracing ? WATCHING.inspected : WATCHING.plain;
    super(({ listener, followers }) =>
      open({
        ...watching,
        listener: (effect) => ['trace', 'write', 'log'].includes(effect.type) || listener(effect),
        followers: [...followers, journal],
      }),
    );
    this.journal = journal;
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
    next.playTo(this.rewound ? this.timeline.frame : end, this.rewound);
    const { session } = next.timeline;
    // At a menu that the inputs do not answer, the rest of them are kept for code that does not ask it.
    next.interrupted = next.rewound || session.state.isStill;
    if (!next.interrupted) session.releaseAll();
    return next;
  }

  /** To any frame that has been played. What came after is kept until there is a new input. */
  seek(frame: number): void {
    const { timeline } = this;
    this.furthest = Math.max(this.furthest, timeline.frame);
    const goal = Math.max(0, Math.min(frame, this.furthest));
    this.quietly(() => timeline.seek(Math.min(goal, timeline.frame)));
    this.playTo(goal, goal < this.furthest);
    this.interrupted = this.rewound || timeline.session.state.isStill;
    this.journal.startOver();
  }

  override advance(frame: number): void {
    super.advance(frame);
    if (!this.rewound || this.timeline.frame < this.furthest) return;
    this.rewound = false;
    this.interrupted = this.timeline.session.state.isStill;
  }

  override apply(entry: LogEntry): void {
    if (this.rewound && entry.kind === 'pause') return;
    if (this.interrupted) {
      this.timeline.cut();
      this.timeline.session.releaseAll();
      [this.interrupted, this.rewound, this.furthest] = [false, false, 0];
    }
    super.apply(entry);
  }

  override update(): Update {
    const { work, frame } = this.timeline.session;
    const heaviness = heavinessOf(this.opened, work, frame);
    return { ...super.update(), notes: this.journal.take(), heaviness, frames: this.rewound ? this.furthest : frame };
  }

  private playTo(end: number, rewound: boolean): void {
    const { timeline, journal } = this;
    this.rewound = rewound;
    this.effects.length = 0;
    do {
      this.quietly(() => timeline.runTo(Math.min(end, timeline.frame + FRAMES_AT_ONCE)));
      journal.catchUp();
    } while (timeline.frame < end && !timeline.session.result && !timeline.session.state.isStill);
  }
}
