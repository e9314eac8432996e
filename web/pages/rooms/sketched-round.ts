// A stored round as it looked. Its boards are run once, and their sketches are kept.
import type { StoredMatch } from '../../../core/api/matches.ts';
import type { Field } from '../../../core/match/protocol.ts';
import { applyChange, type Sketch } from '../../../core/match/sketch.ts';
import { workerUntil } from '../../ui/worker-until.ts';
import { loadPinned } from './code.ts';

/** A long round of many boards is sketched less often, to stay within this. */
const MOST_SKETCHES = 60_000;

export interface SketchedRound {
  round: number;
  frames: number;
  step: number;
  /** By seat, one every `step` frames. */
  sketches: Sketch[][];
  /** What the match's plugins showed to everyone, every `step` frames. */
  fields: Field[][];
}

export async function sketchRound(match: StoredMatch, round: number, signal: AbortSignal): Promise<SketchedRound> {
  const record = match.rounds[round];
  const frames = Math.max(...record.boards.map((board) => board.frames));
  const step = Math.max(2, Math.ceil((frames * match.stacks.length) / MOST_SKETCHES));
  const stacks = await Promise.all(match.stacks.map(loadPinned));
  const stack = match.stack && (await loadPinned(match.stack));
  const worker = await workerUntil(signal);
  try {
    const { boards, fields } = await worker.call('sketchRound', { stack, stacks, record, step });
    const sketches = boards.map((changes) => {
      const board: Sketch[] = [];
      for (const change of changes)
        board.push(change === 0 ? board[board.length - 1] : applyChange(board.at(-1), change));
      return board;
    });
    return { round, frames, step, sketches, fields };
  } finally {
    worker.close();
  }
}
