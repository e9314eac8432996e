// Runs each audited game again from its file, which both checks the replay and measures the hooks.
// Measuring uses a little fuel and memory of its own, so the first run goes without.

import type { Effect } from '../engine/effects.ts';
import { readReplay } from '../replay/read.ts';
import { outcomeOf } from '../replay/replay.ts';
import { differenceBetween, timelineOfReplay, verifyReplay } from '../replay/verify.ts';
import { FUEL } from '../sandbox/fuel.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import type { Steps } from '../steps.ts';

export interface HookCost {
  plugin: string;
  /** 'timer' stands for the callbacks of `after` and `every`. */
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

export class Rerunner {
  private readonly tallies = new Map<string, HookUse>();
  private allowed = 0;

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
    const listener = (effect: Effect): void => {
      if (effect.type !== 'trace') return;
      const tally = this.tallyOf(effect.plugin, effect.hook);
      tally.calls++;
      tally.total += effect.fuel;
      tally.most = Math.max(tally.most, effect.fuel);
    };
    const timeline = timelineOfReplay(this.sandbox, this.stack, replay, { trace: 'fuel', listener });
    try {
      yield* timeline.stepTo(replay.frames);
    } finally {
      timeline.close();
    }
    this.allowed += Math.max(FUEL.event, replay.frames * FUEL.frame);
    // A difference may come from the measuring, so a plain run has the last word.
    if (differenceBetween(replay.claim, outcomeOf(timeline.session))) verifyReplay(this.sandbox, replay);
  }

  costs(): HookCost[] {
    return [...this.tallies.values()].map(({ most, total, ...rest }) => ({
      ...rest,
      peak: most / FUEL.event,
      sustained: total / (this.allowed || 1),
    }));
  }

  private tallyOf(plugin: string, hook: string): HookUse {
    const key = `${plugin} ${hook}`;
    const tally = this.tallies.get(key) ?? { plugin, hook, calls: 0, most: 0, total: 0 };
    this.tallies.set(key, tally);
    return tally;
  }
}
