// Judges a stored round again from its logs alone, with the match hooks.

import { fromBase64 } from '../base64.ts';
import type { FieldValue } from '../engine/display.ts';
import type { Listener } from '../engine/effects.ts';
import { REPLAY_BUDGET } from '../sandbox/fuel.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Trace } from '../sandbox/tracer.ts';
import type { Stack } from '../stack/resolve.ts';
import type { Steps } from '../steps.ts';
import { frameOf, readLog } from '../timeline/log.ts';
import { MatchBoard } from './board.ts';
import type { RoundRecord } from './referee.ts';
import { MatchRules } from './rules.ts';
import type { Verdict } from './verdict.ts';

export interface ReplayedRound {
  verdict: Verdict | null;
  /** What the hooks showed to everyone at the end. */
  fields: Record<string, FieldValue>;
}

export interface ReplaySetup {
  /** The room's, which differs from a seat's only by handicaps. */
  stack: Stack;
  /** By seat. */
  stacks: readonly Stack[];
  /** If given, they hear what each hook cost. */
  tracers?: { board: Listener; match(trace: Trace): void };
}

/** `onFrame` may read what the hooks show after each frame. Throws the `PluginFault` of a match hook that ended the round. */
export function* replayRound(
  sandbox: Sandbox,
  { stack, stacks, tracers }: ReplaySetup,
  record: RoundRecord,
  onFrame?: (frame: number, rules: Pick<MatchRules, 'fields'>) => void,
): Steps<ReplayedRound> {
  const { seed } = record;
  const budget = REPLAY_BUDGET;
  const tracing = tracers && { trace: 'fuel' as const, listener: tracers.board };
  const boards = stacks.map(
    (own, seat) => new MatchBoard(sandbox, own, { seed, budget, seating: { seat, seats: stacks.length }, ...tracing }),
  );
  // The messages are in the logs already, and a board that was knocked out has no more of them.
  const nothing = (): void => {};
  const rules = new MatchRules({
    sandbox,
    stack,
    seed,
    boards,
    budget,
    post: nothing,
    stopBoard: nothing,
    log: nothing,
    onTrace: tracers?.match,
  });
  try {
    const logs = record.boards.map(({ log }) => [...readLog(fromBase64(log))].reverse());
    const last = Math.max(...record.boards.map(({ frames }) => frames));
    for (let frame = 0; frame <= last && !rules.verdict; frame++) {
      for (const [seat, board] of boards.entries()) {
        const [{ frames, gaveUp, claim }, log] = [record.boards[seat], logs[seat]];
        if (frame > frames) continue;
        for (; log.length > 0 && frameOf(log[log.length - 1].time) <= frame; log.pop())
          board.timeline.apply(log[log.length - 1]);
        if (frame === frames && gaveUp) board.stopped = gaveUp;
        if (frame < frames || (claim.result && !board.result)) board.step();
        else board.reportEnd();
      }
      rules.advance();
      onFrame?.(frame, rules);
      yield frame / last;
    }
    // A round that only bots still played may have run out of time.
    if (record.verdict && !rules.verdict) rules.callTime();
    return { verdict: rules.verdict ?? null, fields: Object.fromEntries(rules.fields()) };
  } finally {
    rules.close();
    for (const { timeline } of boards) timeline.close();
  }
}
