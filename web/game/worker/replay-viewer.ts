// A replay that is being watched. It is a stranger's file, so it is read and compiled nowhere but in the worker.
import type { Effect } from '../../../core/engine/effects.ts';
import { type PieceView, type View, viewOfSet } from '../../../core/engine/view.ts';
import { fumenOfGame, fumenOfPosition } from '../../../core/formats/fumen-write.ts';
import { readReplay } from '../../../core/replay/read.ts';
import type { Replay } from '../../../core/replay/replay.ts';
import { type Press, type Summary, Tally } from '../../../core/replay/summary.ts';
import { openVerified } from '../../../core/replay/verify.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { Timeline } from '../../../core/timeline/timeline.ts';

/** A replay that has been checked. */
export interface OpenedReplay {
  replay: Replay;
  stack: Stack;
  pieces: PieceView[];
  summary: Summary;
}

export interface ReplayFrame {
  view: View;
  effects: Effect[];
  /** The keys that are down. */
  held: string[];
  /** The latest, oldest first. */
  presses: readonly Press[];
}

export class ReplayViewer {
  readonly opened: OpenedReplay;
  private readonly tally = new Tally();
  private readonly timeline: Timeline;
  private effects: Effect[] | undefined;

  /** Refuses what `minosmith verify` would. */
  constructor(sandbox: Sandbox, file: Uint8Array) {
    const replay = readReplay(file);
    const { tally } = this;
    const timeline = openVerified(sandbox, replay, {
      listener: (effect) => this.effects?.push(effect),
      followers: [tally],
    });
    const summary = tally.summary(replay.frames);
    timeline.seek(0);
    this.timeline = timeline;
    this.opened = { replay, stack: timeline.stack, pieces: viewOfSet(timeline.session.state), summary };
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
    return { view: session.view(), effects: this.effects ?? [], held, presses: this.tally.latestPresses };
  }

  fumen(what: 'position' | 'game'): string {
    const { timeline, opened } = this;
    return what === 'position' ? fumenOfPosition(timeline.session.state) : fumenOfGame(timeline, opened.replay.frames);
  }
}
