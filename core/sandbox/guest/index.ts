// The code that runs inside QuickJS, around the plugins. The build runs it once and keeps the memory.

import type { Options, Values } from '../../plugin-api.ts';
import type { Entry } from '../abi.ts';
import type { Call } from '../calls.ts';
import { Hook, Word } from '../layout.ts';
import type { Tracing } from '../tracer.ts';
import { setSize } from './board.ts';
import { DECLARED, watchConditions } from './declared.ts';
import * as events from './events.ts';
import { createGame } from './game.ts';
import { explain, prepareGlobals } from './globals.ts';
import { ask } from './host.ts';
import { matchEvent, openMatch } from './match.ts';
import { load } from './modules.ts';
import { publishOldStats } from './old-stats.ts';
import { kindOf } from './pieces.ts';
import { rotate } from './rotate.ts';
import { getRules } from './rules.ts';
import { type Guest, guests } from './running.ts';
import { score } from './score.ts';
import { makeServices } from './services.ts';
import { getPieces, offerSet } from './set.ts';
import { shapes } from './shapes.ts';
import { runTimers } from './timers.ts';
import { setTracing, tracedHooks } from './trace.ts';

interface StackFacts {
  order: Call[][];
  options: Values<Options>[];
  actions: string[];
  size: [number, number];
  trace?: Tracing;
}

function listenerFor({ plugin, data, stats }: Call): Guest {
  const guest = guests[plugin];
  if (!data) return stats ? { ...guest, skip: Word.skipped + plugin } : guest;
  const untraced = DECLARED[data](plugin) as unknown as Guest['definition'];
  return { ...guest, untraced, definition: tracedHooks(untraced, (name) => name in untraced, true) };
}

function start(): void {
  const { order, options, actions, size, trace } = ask<StackFacts>('stack');
  setTracing(trace);
  for (const guest of guests) {
    guest.game = createGame(guest, options[guest.index]);
    guest.untraced = guest.definition;
    guest.definition = tracedHooks(guest.definition, (name) =>
      order[Hook[name]].some(({ plugin, data }) => plugin === guest.index && !data),
    );
  }
  events.listeners.push(...order.map((calls) => calls.map(listenerFor)));
  watchConditions(order);
  events.actions.push(...actions);
  setSize(size);
}

prepareGlobals();

export const entries: Record<Entry, (argument: unknown) => void> & { shapes: object[] } = {
  shapes,
  ...events,
  rotate,
  score,
  load,
  start,
  fetchSet() {
    for (const piece of getPieces()) kindOf(piece, 'piece');
  },
  explain,
  setup: () => offerSet(events.listeners[Hook.setup], 'setup'),
  newSet: () => offerSet(events.listeners[Hook.newSet], 'newSet'),
  provides() {
    makeServices();
    publishOldStats(getRules());
  },
  timer: runTimers,
  openMatch,
  'match.start': matchEvent('start'),
  'match.route': matchEvent('route', 'to', 'message'),
  'match.ended': matchEvent('ended'),
  'match.judge': matchEvent('judge', 'winners'),
};
