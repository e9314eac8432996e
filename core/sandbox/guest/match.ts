// The guest of a match's own sandbox, in which no board is played.
import type { Match, MatchEvents, Options, Values } from '../../plugin-api.ts';
import { Word } from '../layout.ts';
import { ask, deepFreeze, freeze, words } from './host.ts';
import { dispatch, type Guest, guests, readOnly } from './running.ts';
import { addTimer } from './timers.ts';
import { setTracing, traced } from './trace.ts';

interface StackFacts {
  order: number[];
  options: Values<Options>[];
  trace?: 'fuel';
}

/** The plugins in the order that their hooks run. */
let ordered: Guest[] = [];
let seats: Match['seats'];
let seatsVersion = -1;

function createMatch(guest: Guest, options: Values<Options>): Match<Options> {
  return freeze({
    options: deepFreeze(options),
    get frame() {
      return words[Word.frame];
    },
    set frame(_) {
      readOnly('match.frame');
    },
    get seats() {
      if (seatsVersion !== words[Word.seatsVersion]) seats = deepFreeze(ask('seats'));
      seatsVersion = words[Word.seatsVersion];
      return seats;
    },
    set seats(_) {
      readOnly('match.seats');
    },
    random: guest.random,
    after: (frames, callback) => addTimer(guest, 'after', frames, callback),
    every: (frames, callback) => addTimer(guest, 'every', frames, callback),
    tell: (to, message) => ask('tell', guest.index, to, message),
    knockOut: (seat, reason) => ask('knockOut', seat, reason),
    show: (label, value, seat) => ask('show', label, value, seat ?? null),
  } satisfies Match<Options>);
}

function withTracing(hooks: Guest['definition']): Guest['definition'] {
  const names = Object.keys(hooks).filter((name) => hooks[name]);
  return Object.fromEntries(names.map((name) => [name, traced(hooks[name].bind(hooks))]));
}

/** From here on, a plugin's hooks are those of its `match`, and what they are given is the match. */
export function openMatch(): void {
  const { order, options, trace } = ask<StackFacts>('stack');
  setTracing(trace);
  for (const guest of guests) {
    const hooks = guest.definition.match as unknown as Guest['definition'];
    guest.definition = trace ? withTracing(hooks) : hooks;
    guest.game = createMatch(guest, options[guest.index]) as unknown as Guest['game'];
  }
  ordered = order.map((index) => guests[index]);
}

/** The host checks what may be amended after each plugin, so that nonsense has an owner. */
export function matchEvent<Name extends keyof MatchEvents>(name: Name, ...amended: (keyof MatchEvents[Name])[]) {
  const commit = (event: MatchEvents[Name]): void => ask('amend', ...amended.map((field) => event[field]));
  return (): void =>
    dispatch(
      ordered.filter(({ definition }) => definition[name]),
      name,
      ask<MatchEvents[Name]>('event'),
      amended.length > 0 ? commit : undefined,
    );
}
