// Tracing wraps the plugins' functions, so that a game without it pays nothing.
import { ask, toText } from './host.ts';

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

export function tracedHooks<T extends object>(definition: T): T {
  if (mode === undefined) return definition;
  const hooks = Object.entries(definition).filter(([, value]) => typeof value === 'function');
  return Object.fromEntries(hooks.map(([name, hook]) => [name, traced(hook.bind(definition))])) as T;
}
