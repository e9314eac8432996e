// Tracing wraps the plugins' functions, so that a game without it pays nothing.
import { HOOK_NAMES } from '../../engine/plugins.ts';
import type { Events } from '../../plugin-api.ts';
import type { Tracing } from '../tracer.ts';
import { ask, isArray, keys, toText } from './host.ts';
import { asPlugin, type Guest } from './running.ts';
import { catchSlips, slipCatcher } from './slips.ts';

const { getOwnPropertyDescriptor } = Object;
/** A little of what a report costs cannot be given back, so a turn has only so many. */
const MOST_CALLS = 20;
const MOST_PARTS = 8;

let mode: Tracing | undefined;
let callsLeft = MOST_CALLS;

export function setTracing(wanted: typeof mode): void {
  mode = wanted;
}

function report(step: 'traceBefore' | 'traceAfter', event: unknown, isDeclared = false): void {
  ask('tracePause');
  callsLeft = MOST_CALLS;
  let copy: unknown = null;
  try {
    if (mode === 'events') copy = JSON.parse(toText(event ?? {}));
  } catch {
    // An event that JSON cannot hold is shown as null; if it is nonsense, its own check will say so.
  }
  ask(step, copy, isDeclared);
}

/** `run` itself unless tracing. Its first argument is the event, if it has one. */
export function traced<A extends unknown[], R>(run: (...args: A) => R, isDeclared?: boolean): (...args: A) => R {
  if (mode === undefined || mode === 'slips') return run;
  return (...args) => {
    report('traceBefore', args[0]);
    const returned = run(...args);
    report('traceAfter', args[0], isDeclared);
    return returned;
  };
}

export function tracedHooks(
  definition: Guest['definition'],
  has: (name: keyof Events) => boolean,
  isDeclared?: boolean,
): Guest['definition'] {
  if (mode === undefined) return definition;
  const hooks = HOOK_NAMES.filter(has);
  const wrap = (name: string): Guest['definition'][string] => {
    const run = traced(definition[name].bind(definition), isDeclared);
    if (mode === 'fuel') return run;
    const catcher = slipCatcher(name);
    return (event, game) => {
      catchSlips(event, catcher);
      return run(event, game);
    };
  };
  return Object.fromEntries(hooks.map((name) => [name, wrap(name)]));
}

/** A small copy. It runs no getter and no `toJSON`, as those could change the game. */
function sketch(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth === 0) return '…';
  const part = (key: string | number): unknown => {
    const own = getOwnPropertyDescriptor(value, key);
    return own?.get || key === 'toJSON' ? '…' : sketch(own?.value, depth - 1);
  };
  const names = isArray(value) ? undefined : keys(value);
  const { length } = names ?? (value as unknown[]);
  const copy = (names ? {} : []) as Record<string | number, unknown>;
  for (let i = 0; i < length && i < MOST_PARTS; i++) copy[names?.[i] ?? i] = part(names?.[i] ?? i);
  if (length > MOST_PARTS) copy[names ? '…' : MOST_PARTS] = `${length - MOST_PARTS} more`;
  return copy;
}

/** With no name, it only marks the end of a call. */
function reportCall(name: string | null, args: unknown[] = []): void {
  ask('tracePause');
  ask('traceCall', name, sketch(args, 4));
}

/** `call` itself, unless events are traced. */
export function tracedCall<A extends unknown[], R>(name: string, call: (...args: A) => R): (...args: A) => R {
  if (mode !== 'events') return call;
  return (...args) => {
    if (callsLeft-- > 0) reportCall(name, args);
    return call(...args);
  };
}

/** `asPlugin`, for a call into a service. What is written meanwhile is the provider's. */
type Enter = <T>(
  plugin: number,
  work: (name: unknown, args: unknown[]) => T,
  name: string | symbol | null,
  args?: unknown[],
) => T;

/** `asPlugin` itself, unless events are traced. */
export function tracedEnter(service: string): Enter {
  if (mode !== 'events') return asPlugin;
  return (plugin, work, name, args) => {
    if (callsLeft-- <= 0) return asPlugin(plugin, work, name, args);
    reportCall(name === null ? null : `service('${service}').${String(name)}`, args);
    return asPlugin(plugin, () => {
      const returned = work(name, args ?? []);
      reportCall(null);
      return returned;
    });
  };
}

/** Likewise, for assigning to a service's field. */
export function tracedAssign(
  service: string,
): (plugin: number, work: () => boolean, name: string | symbol, value: unknown) => boolean {
  if (mode !== 'events') return asPlugin;
  const enter = tracedEnter(service);
  return (plugin, work, name, value) => enter(plugin, work, `${String(name)} =`, [value]);
}
