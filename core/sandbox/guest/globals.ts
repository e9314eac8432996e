// Takes away what differs from run to run, and adds `console`.
import { Refusal } from '../../errors.ts';
import { Word } from '../layout.ts';
import { ask, words } from './host.ts';
import { escaped, guests } from './running.ts';

const LONGEST_LINE = 1001;

function format(value: unknown): string {
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value instanceof Map || value instanceof Set ? [...value] : value);
  } catch {
    return '[an object that JSON cannot show]';
  }
}

function log(...values: unknown[]): void {
  ask('log', values.map(format).join(' ').slice(0, LONGEST_LINE));
}

export function prepareGlobals(): void {
  for (const name of ['Date', 'WeakRef', 'FinalizationRegistry', 'SharedArrayBuffer', 'Atomics', 'performance']) {
    Reflect.deleteProperty(globalThis, name);
  }
  Math.random = () => guests[words[Word.plugin]].random();
  Object.assign(globalThis, { console: { log, info: log, warn: log, error: log, debug: log } });
}

/** Reports an exception. Whatever was thrown may fight back, in which case the host hears nothing. */
export function explain(error: unknown): void {
  if (escaped !== undefined && escaped.error === error) words[Word.plugin] = escaped.plugin;
  if (error instanceof Error)
    ask('thrown', `${error.name}`, `${error.message}`.slice(0, 2000), `${error.stack}`.slice(0, 4000));
  else ask('thrown', '', `it threw ${format(error).slice(0, 2000)}`, '');
  if (error instanceof Refusal) ask('refused', error.code, error.values);
}
