// A replay that is being watched. It is a stranger's file, so it is read and compiled nowhere but in the worker.
import { type Mistake, review } from '../../../core/bot/review.ts';
import type { Effect } from '../../../core/engine/effects.ts';
import type { PieceView, View } from '../../../core/engine/view.ts';
import { fumenOfGame, fumenOfPosition } from '../../../core/formats/fumen-write.ts';
import { readReplay } from '../../../core/replay/read.ts';
import type { Replay } from '../../../core/replay/replay.ts';
import { type Press, type Summary, Tally } from '../../../core/replay/summary.ts';
import { openVerified, timelineOfReplay } from '../../../core/replay/verify.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { Steps } from '../../../core/steps.ts';
import type { Timeline } from '../../../core/timeline/timeline.ts';
import { SetWatch } from './set-watch.ts';

type Answer = Extract<Effect, { type: 'choose' }>;

const MOST_ANSWERS = 200;

/** A replay that has been checked. */
export interface OpenedReplay {
  replay: Replay;
  stack: Stack;
  pieces: PieceView[];
  summary: Summary;
  /** The first answers to menus. */
  answers: Answer[];
}

export interface ReplayFrame {
  view: View;
  effects: Effect[];
  /** The keys that are down. */
  held: string[];
  /** The latest, oldest first. */
  presses: readonly Press[];
  /** The set that is dealt, if it is another than in the frame shown before. */
  newPieces?: PieceView[];
}

/** How much of a review is done, from 0 to 1, or at last what it found. */
export type ReviewStep = { progress: number | undefined } | { mistakes: Mistake[] };

export class ReplayViewer {
  readonly opened: OpenedReplay;
  private readonly tally = new Tally();
  private readonly timeline: Timeline;
  private readonly set = new SetWatch();
  private effects: Effect[] | undefined;
  private reviewing: Steps<Mistake[]> | undefined;

  /** Refuses what `minosmith verify` would. */
  constructor(
    private readonly sandbox: Sandbox,
    file: Uint8Array,
  ) {
    const replay = readReplay(file);
    const { tally } = this;
    const heard: Answer[] = [];
    const timeline = openVerified(sandbox, replay, {
      listener: (effect) => {
        if (effect.type === 'choose' && heard.length < MOST_ANSWERS) heard.push(effect);
        this.effects?.push(effect);
      },
      followers: [tally],
    });
    const summary = tally.summary(replay.frames);
    const answers = [...heard];
    timeline.seek(0);
    this.timeline = timeline;
    this.opened = {
      replay,
      stack: timeline.stack,
      pieces: this.set.news(timeline.session.state) ?? [],
      summary,
      answers,
    };
  }

  /** `audible` asks for the effects on the way there, if that is forward. */
  show(frame: number, audible: boolean): ReplayFrame {
    const { timeline } = this;
    const goal = Math.min(frame, this.opened.replay.frames);
    this.effects = audible && goal >= timeline.frame ? [] : undefined;
    if (this.effects) timeline.runTo(goal);
    else timeline.seek(goal);
    const { session } = timeline;
    const held = session.result ? [] : [...session.state.keys.keys()];
    const newPieces = this.set.news(session.state);
    return { view: session.view(), effects: this.effects ?? [], held, presses: this.tally.latestPresses, newPieces };
  }

  fumen(what: 'position' | 'game'): string {
    const { timeline, opened } = this;
    return what === 'position' ? fumenOfPosition(timeline.session.state) : fumenOfGame(timeline, opened.replay.frames);
  }

  /** Takes the review one move further. */
  review(): ReviewStep {
    this.reviewing ??= this.reviewSteps();
    const { done, value } = this.reviewing.next();
    if (!done) return { progress: value };
    this.reviewing = undefined;
    return { mistakes: value };
  }

  private *reviewSteps(): Steps<Mistake[]> {
    const { stack, replay } = this.opened;
    const timeline = timelineOfReplay(this.sandbox, stack, replay);
    try {
      return yield* review(timeline, replay.frames);
    } finally {
      timeline.close();
    }
  }
}
