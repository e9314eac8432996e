// Which plugin is running, and whether it may write.
import { Refusal } from '../../errors.ts';
import type { Game, Options } from '../../plugin-api.ts';
import { createRandom } from '../../random.ts';
import { Word } from '../layout.ts';
import { asError, ask, words } from './host.ts';

type HookFunction = (event: unknown, game: Game<Options>) => unknown;

export interface Guest {
  index: number;
  definition: Record<string, HookFunction>;
  /** The same, without any tracing. */
  untraced: Record<string, HookFunction>;
  game: Game<Options>;
  random: () => number;
  /** The word that says whether to skip its hook, or 0 if that has no condition. */
  skip: Word | 0;
}

export const guests: Guest[] = [];

/** The name of the hook, during one that is only a question. */
export let question: string | undefined;

export function beforeWrite(what: string): void {
  if (question === undefined) return;
  throw asError(
    new Refusal(
      'not-now',
      { action: what, hook: question },
      `${what} changes the game, but "${question}" is only a question: bots ask it about moves that are never played. Change the event and nothing else.`,
    ),
  );
}

/** For a setter, so that the message names the member. */
export function readOnly(member: string, advice = ''): never {
  throw new TypeError(`${member} is read-only.${advice && ` ${advice}`}`);
}

/** The last error that left `asPlugin`, and who was running where it was thrown. */
export let escaped: { error: unknown; plugin: number } | undefined;

/** Runs one plugin's code in the middle of another's. A fault in it is its own, even once the error has come out. */
export function asPlugin<T, A, B>(plugin: number, work: (first: A, second: B) => T, first?: A, second?: B): T {
  const caller = words[Word.plugin];
  const asked = question;
  words[Word.plugin] = plugin;
  try {
    return work(first as A, second as B);
  } catch (error) {
    if (escaped === undefined || escaped.error !== error) escaped = { error, plugin: words[Word.plugin] };
    throw error;
  } finally {
    words[Word.plugin] = caller;
    question = asked;
  }
}

/** Its seed is asked for at the first draw, so that until then the sandbox is the same in every game. */
export function randomFor(plugin: number): () => number {
  let next = (): number => {
    next = createRandom(ask('seed', plugin));
    return next();
  };
  return () => {
    if (question !== undefined) beforeWrite('Drawing a random number');
    return next();
  };
}

function refuseReturned(value: unknown): never {
  if (value instanceof Promise)
    throw asError(new Refusal('async', {}, 'a hook cannot be async. Use game.after(frames, callback) to act later.'));
  throw asError(
    new Refusal('hook-returned', {}, 'a hook returns nothing. Change the event instead, as in: event.points += 100'),
  );
}

/** Gives `event` to each plugin in turn. `commit` checks it after each, so that nonsense has an owner. */
export function dispatch<E>(list: readonly Guest[], hook: string, event: E, commit?: (event: E) => void): void {
  for (let i = 0, guest = list[0]; guest; guest = list[++i]) {
    if (guest.skip && words[guest.skip]) continue;
    words[Word.plugin] = guest.index;
    const returned = guest.definition[hook](event, guest.game);
    if (returned !== undefined) refuseReturned(returned);
    if (commit) commit(event);
  }
}

/** `dispatch`, for a hook that may not write. */
export function dispatchQuestion<E>(list: readonly Guest[], hook: string, event: E, commit?: (event: E) => void): void {
  question = hook;
  dispatch(list, hook, event, commit);
  question = undefined;
}
