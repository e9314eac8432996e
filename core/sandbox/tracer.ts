import type { Effect } from '../engine/effects.ts';
import type { Json } from '../plugin-api.ts';
import { Hook } from './layout.ts';
import type { PluginRunner, Requests } from './runner.ts';

/** 'fuel' reports what each hook cost; 'events' adds the event as each plugin found it and left it. */
export type Tracing = 'fuel' | 'events';

export type Trace = Omit<Extract<Effect, { type: 'trace' }>, 'type' | 'frame'>;

/** The guest calls these around each hook while tracing. What the tracing itself costs is given back. */
export function traceRequests(runner: PluginRunner, report: (trace: Trace) => void): Requests {
  const { machine } = runner;
  let before: Json = null;
  let fuel = 0;
  let used = 0;
  const refund = (): void => machine.charge(machine.fuelLeft() - fuel);
  return {
    tracePause() {
      used = fuel - machine.fuelLeft();
      fuel = machine.fuelLeft();
    },
    traceBefore(event) {
      before = event as Json;
      refund();
    },
    traceAfter(event) {
      const [plugin, hook] = [runner.manifests[runner.running].id, Hook[runner.hook]];
      report({ plugin, hook, before, after: event as Json, fuel: used });
      refund();
    },
  };
}
