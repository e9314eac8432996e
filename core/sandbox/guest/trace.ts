// Tracing wraps the plugins' functions, so that a game without it pays nothing.
import { HOOK_NAMES } from '../../engine/plugins.ts';
import type { Events } from '../../plugin-api.ts';
import { ask, toText } from './host.ts';
import type { Guest } from './running.ts';

let mode: 'fuel' | 'events' | undefined;

export function setTracing(wanted: typeof mode): void {
  mode = wanted;
}

function report(step: 'traceBefore' | 'traceAfter', event: unknown): void {
  ask('tracePause');
  let copy: unknown = null;
  try {
    if (mode === 'events') copy = JSON.parse(toText(event ?? {}));
  } catch {
    // An event that JSON cannot hold is shown as null; if it is nonsense, its own check will say so.
  }
  ask(step, copy);
}

/** `run` itself unless tracing. Its first argument is the event, if it has one. */
export function traced<A extends unknown[], R>(run: (...args: A) => R): (...args: A) => R {
  if (mode === undefined) return run;
  return (...args) => {
    report('traceBefore', args[0]);
    const returned = run(...args);
    report('traceAfter', args[0]);
    return returned;
  };
}

export function tracedHooks(
  definition: Guest['definition'],
  has: (name: keyof Events) => boolean,
): Guest['definition'] {
  if (mode === undefined) return definition;
  const hooks = HOOK_NAMES.filter(has);
  return Object.fromEntries(hooks.map((name) => [name, traced(definition[name].bind(definition))]));
}
