import type { Effect } from '../engine/effects.ts';
import type { Json } from '../plugin-api.ts';
import { Hook } from './layout.ts';
import type { PluginRunner, Requests } from './runner.ts';

/**
 * 'fuel' reports what each hook cost. 'slips' reports only the use of an event's field that does not exist.
 * 'events' reports both, and the event as each plugin found it and left it.
 */
export type Tracing = 'fuel' | 'slips' | 'events';

export type Trace = Omit<Extract<Effect, { type: 'trace' }>, 'type' | 'frame'>;

/** Looks on while plugins run. It is handed in, so that a page that only plays has none of its code. */
export interface Observer {
  /** Whatever has changed until now was not the running plugin's doing. */
  beginTurn(): void;
  /** The running plugin's turn is over, or it calls another's service, or its service returns. */
  handOver(): void;
  /** A call that never leaves the guest. */
  call(name: string, args: Json[]): void;
  /** `trace` is the guest's stack trace. */
  slip(hook: string, field: string, trace: string): void;
  /** Gives the requests to use in place of those that write. */
  watching(requests: Requests): Requests;
}

/** The guest calls these around each hook while tracing. What the tracing itself costs is given back. */
export function traceRequests(runner: PluginRunner, report: (trace: Trace) => void, observer?: Observer): Requests {
  const { machine } = runner;
  let before: Json = null;
  let fuel = 0;
  let used = 0;
  const refund = (): void => machine.charge(machine.fuelLeft() - fuel);
  return {
    tracePause() {
      used += fuel - machine.fuelLeft();
      fuel = machine.fuelLeft();
    },
    traceBefore(event) {
      before = event as Json;
      used = 0;
      observer?.beginTurn();
      refund();
    },
    traceCall(name, args) {
      observer?.handOver();
      if (typeof name === 'string' && Array.isArray(args)) observer?.call(name, args);
      refund();
    },
    slip: (hook, field, trace) => observer?.slip(String(hook), String(field), String(trace)),
    traceAfter(event, isDeclared) {
      observer?.handOver();
      const [plugin, hook] = [runner.manifests[runner.running].id, Hook[runner.hook]];
      report({
        plugin,
        hook,
        before,
        after: event as Json,
        fuel: used,
        ...(isDeclared === true && { declared: true }),
      });
      refund();
    },
  };
}
