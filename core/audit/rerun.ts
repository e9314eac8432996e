// Runs each audited game or round again from its record, which both checks the replay and measures the hooks.
// Measuring uses a little fuel and memory of its own, so the first run goes without.

import type { Effect } from '../engine/effects.ts';
import { Refusal } from '../errors.ts';
import { replayRound } from '../match/replay-round.ts';
import { readReplay } from '../replay/read.ts';
import { outcomeOf } from '../replay/replay.ts';
import { differenceBetween, timelineOfReplay, verifyReplay } from '../replay/verify.ts';
import { FUEL } from '../sandbox/fuel.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Trace } from '../sandbox/tracer.ts';
import type { Stack } from '../stack/resolve.ts';
import type { Steps } from '../steps.ts';
import type { PlayedRound } from './rounds.ts';

export interface HookCost {
  plugin: string;
  /** 'timer' stands for the callbacks of `after` and `every`. A match's hooks and timers begin with 'match.'. */
  hook: string;
  calls: number;
  /** Its dearest call, as a fraction of what one event may use. */
  peak: number;
  /** All of its calls, as a fraction of what that much game time may use. */
  sustained: number;
}

interface HookUse extends Pick<HookCost, 'plugin' | 'hook' | 'calls'> {
  most: number;
  total: number;
}

const isOfMatch = (hook: string): boolean => hook.startsWith('match.');
const fuelFor = (frames: number): number => Math.max(FUEL.event, frames * FUEL.frame);

export class Rerunner {
  private readonly tallies = new Map<string, HookUse>();
  /** The match has a sandbox, and so a budget, of its own. */
  private readonly allowed = { boards: 0, match: 0 };

  constructor(
    private readonly sandbox: Sandbox,
    private readonly stack: Stack,
  ) {
    for (const { plugin } of stack.entries)
      for (const hook of Object.keys(plugin.manifest.hooks)) this.tallyOf(plugin.manifest.id, hook);
  }

  /** Throws a `Refusal` if the file's inputs give another result than it claims. */
  *confirm(file: Uint8Array): Steps<void> {
    const replay = readReplay(file);
    const timeline = timelineOfReplay(this.sandbox, this.stack, replay, { trace: 'fuel', listener: this.listener });
    try {
      yield* timeline.stepTo(replay.frames);
    } finally {
      timeline.close();
    }
    this.allowed.boards += fuelFor(replay.frames);
    // A difference may come from the measuring, so a plain run has the last word.
    if (differenceBetween(replay.claim, outcomeOf(timeline.session))) verifyReplay(this.sandbox, replay);
  }

  /** Throws a `Refusal` if the boards' logs give another verdict than the round had. */
  *confirmRound({ record, stacks, frames }: PlayedRound): Steps<void> {
    const { sandbox, stack, allowed } = this;
    const match = (trace: Trace): void =>
      this.count(trace.hook === 'timer' ? { ...trace, hook: 'match.timer' } : trace);
    const { verdict } = yield* replayRound(
      sandbox,
      { stack, stacks, tracers: { board: this.listener, match } },
      record,
    );
    allowed.match += fuelFor(frames);
    for (const board of record.boards) allowed.boards += fuelFor(board.frames);
    if (JSON.stringify(verdict) !== JSON.stringify(record.verdict))
      throw new Refusal('other-result', {}, "A round had another result when it was run again from its boards' logs.");
  }

  /** Match hooks are left out until a round has been measured. */
  costs(): HookCost[] {
    const { boards, match } = this.allowed;
    const measured = [...this.tallies.values()].filter(({ hook }) => match > 0 || !isOfMatch(hook));
    return measured.map(({ most, total, ...rest }) => ({
      ...rest,
      peak: most / FUEL.event,
      sustained: total / ((isOfMatch(rest.hook) ? match : boards) || 1),
    }));
  }

  private readonly listener = (effect: Effect): void => {
    if (effect.type === 'trace') this.count(effect);
  };

  private count({ plugin, hook, fuel }: Trace): void {
    const tally = this.tallyOf(plugin, hook);
    tally.calls++;
    tally.total += fuel;
    tally.most = Math.max(tally.most, fuel);
  }

  private tallyOf(plugin: string, hook: string): HookUse {
    const key = `${plugin} ${hook}`;
    const tally = this.tallies.get(key) ?? { plugin, hook, calls: 0, most: 0, total: 0 };
    this.tallies.set(key, tally);
    return tally;
  }
}
