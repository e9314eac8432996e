// Runs a stored round again, and sketches it as it goes.

import { fromBase64 } from '../../../core/base64.ts';
import { PluginFault } from '../../../core/errors.ts';
import type { Field } from '../../../core/match/protocol.ts';
import type { RoundRecord } from '../../../core/match/referee.ts';
import { replayRound } from '../../../core/match/replay-round.ts';
import { type SketchChange, Sketcher } from '../../../core/match/sketch.ts';
import { storedGame } from '../../../core/replay/replay.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { finish } from '../../../core/steps.ts';
import { Timeline } from '../../../core/timeline/timeline.ts';

export interface StoredRound {
  /** The room's, if it has match hooks. */
  stack: Stack | undefined;
  stacks: Stack[];
  record: RoundRecord;
  /** Frames between sketches. */
  step: number;
}

/** Each has an entry for every step. */
export interface RoundSketches {
  /** By seat. */
  boards: (SketchChange | 0)[][];
  fields: Field[][];
}

interface OnShow {
  all: Field[];
  bySeat: Field[][];
}

/** What the match hooks showed at each step, as far as they ran. */
function shownIn(sandbox: Sandbox, { stack, stacks, record, step }: StoredRound): OnShow[] {
  const steps: OnShow[] = [];
  if (!stack) return steps;
  let last: (() => OnShow) | undefined;
  try {
    finish(
      replayRound(sandbox, { stack, stacks }, record, (frame, rules) => {
        last = () => ({ all: [...rules.fields()], bySeat: stacks.map((_, seat) => [...rules.fields(seat)]) });
        if (frame % step === 0) steps.push(last());
      }),
    );
  } catch (error) {
    // The match's own `problem` tells of it.
    if (!(error instanceof PluginFault)) throw error;
  }
  return last ? [...steps, last()] : steps;
}

export function sketchRound(sandbox: Sandbox, round: StoredRound): RoundSketches {
  const { stacks, record, step } = round;
  const length = Math.ceil(Math.max(...record.boards.map(({ frames }) => frames)) / step) + 1;
  const steps = shownIn(sandbox, round);
  const shownAt = (index: number): OnShow | undefined => (index < length - 1 && steps[index]) || steps.at(-1);
  const boards = record.boards.map(({ log, frames, claim, gaveUp }, seat) => {
    const timeline = new Timeline(sandbox, stacks[seat], {
      seed: record.seed,
      inRoom: true,
      seating: { seat, seats: stacks.length },
      ...storedGame({ frames, claim }),
      log: fromBase64(log),
    });
    // A board that the match knocked out has no result of its own. One that was beaten played to the end.
    const judged = record.verdict?.results[seat];
    const stopped = gaveUp ?? (judged?.outcome === 'lost' && judged.reason !== 'beaten' ? judged : null);
    const sketcher = new Sketcher(stacks.length);
    const changes = Array.from({ length }, (_, index) => {
      timeline.runTo(Math.min(frames, index * step));
      const result = timeline.session.result ?? (index * step >= frames ? stopped : null);
      return sketcher.change(timeline.session, result, { shown: shownAt(index)?.bySeat[seat] });
    });
    timeline.close();
    return changes;
  });
  return { boards, fields: Array.from({ length }, (_, index) => shownAt(index)?.all ?? []) };
}
