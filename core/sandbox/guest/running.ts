// Which plugin is running, and whether it may write.
import type { Game, Options } from '../../plugin-api.ts';
import { Word } from '../layout.ts';
import { ask, toText, words } from './host.ts';

type HookFunction = (event: unknown, game: Game<Options>) => unknown;

export interface Guest {
  index: number;
  definition: Record<string, HookFunction>;
  game: Game<Options>;
  random: () => number;
}

export const guests: Guest[] = [];

/** The name of the hook, during one that is only a question. */
let question: string | undefined;
let tracing: 'fuel' | 'events' | undefined;

export function setQuestion(hook: string | undefined): void {
  question = hook;
}

export function setTracing(mode: typeof tracing): void {
  tracing = mode;
}

export function beforeWrite(what: string): void {
  if (question === undefined) return;
  throw new Error(
    `${what} changes the game, but "${question}" is only a question: bots ask it about moves that are never played. Change the event and nothing else.`,
  );
}

export function randomOf(guest: Guest): number {
  if (question !== undefined) beforeWrite('Drawing a random number');
  return guest.random();
}

function refuseReturned(value: unknown): never {
  if (value instanceof Promise)
    throw new Error('a hook cannot be async. Use game.after(frames, callback) to act later.');
  throw new Error('a hook returns nothing. Change the event instead, as in: event.points += 100');
}

function trace(step: 'traceBefore' | 'traceAfter', event: unknown): void {
  ask('tracePause');
  let copy: unknown = null;
  try {
    if (tracing === 'events') copy = JSON.parse(toText(event));
  } catch {
    // An event that JSON cannot hold is shown as null; if it is nonsense, its own check will say so.
  }
  ask(step, copy);
}

/** Runs `callback` as a turn of `guest` that has no event. */
export function runAs(guest: Guest, callback: () => void): void {
  words[Word.plugin] = guest.index;
  if (tracing) trace('traceBefore', {});
  callback();
  if (tracing) trace('traceAfter', {});
}

/** Gives `event` to each plugin in turn. `commit` checks it after each, so that nonsense has an owner. */
export function dispatch<E>(list: readonly Guest[], hook: string, event: E, commit?: (event: E) => void): void {
  for (let i = 0; i < list.length; i++) {
    const guest = list[i];
    words[Word.plugin] = guest.index;
    if (tracing) trace('traceBefore', event);
    const returned = guest.definition[hook](event, guest.game);
    if (returned !== undefined) refuseReturned(returned);
    if (tracing) trace('traceAfter', event);
    if (commit) commit(event);
  }
}
