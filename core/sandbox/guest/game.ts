import * as check from '../../check.ts';
import type { DealtPiece, Game, Options, Rules, Values } from '../../plugin-api.ts';
import { Word } from '../layout.ts';
import { board, setSize } from './board.ts';
import { ask, deepFreeze, freeze, keys, words } from './host.ts';
import { cellsOf, definitionOf, fits, readPiece } from './pieces.ts';
import { beforeWrite, type Guest } from './running.ts';
import { definePiece, flushSet, getPieces } from './set.ts';
import { stats } from './stats.ts';
import { addTimer } from './timers.ts';

let rules: Readonly<Rules> | undefined;
let waiting: { queue: DealtPiece[]; held: DealtPiece | null };
let queueVersion = -1;

function getWaiting(): typeof waiting {
  if (queueVersion !== words[Word.queueVersion]) {
    waiting = deepFreeze(ask('queue'));
    queueVersion = words[Word.queueVersion];
  }
  return waiting;
}

function write(name: string, ...args: unknown[]): void {
  beforeWrite(`game.${name}`);
  ask(name, ...args);
}

function assign(name: string, request: string, pieces: unknown): void {
  beforeWrite(`Setting game.${name}`);
  flushSet();
  ask(request, pieces);
}

/** The part of `game` that is the same for every plugin. */
const common = Object.getOwnPropertyDescriptors({
  get frame() {
    return words[Word.frame];
  },
  board,
  stats,
  get rules() {
    rules ??= freeze(ask<Rules>('rules'));
    return rules;
  },
  get pieces() {
    return getPieces();
  },
  definePiece(definition) {
    beforeWrite('game.definePiece');
    definePiece(definition);
  },
  get piece() {
    return words[Word.inPlay] < 0 ? null : freeze(readPiece(Word.inPlay));
  },
  set piece(piece) {
    assign('piece', 'setPiece', piece);
  },
  get queue() {
    return getWaiting().queue;
  },
  set queue(queue) {
    assign('queue', 'setQueue', queue);
  },
  get held() {
    return getWaiting().held;
  },
  set held(held) {
    assign('held', 'setHeld', held);
  },
  definitionOf,
  cellsOf,
  fits,
  act: (action) => write('act', action),
  runClears: () => write('runClears'),
  end: (outcome, reason) => write('end', outcome, reason ?? null),
  refuse: (reason) => write('refuse', reason) as never,
  send: (message, to = 'target') => write('send', message, to),
  show: (label, value) => write('show', label, value),
  overlay: (layer, marks) => write('overlay', layer, marks),
  announce: (text) => write('announce', text),
  tone: (hertz, frames) => write('tone', hertz, frames),
} satisfies Omit<Game, 'options' | 'setRules' | 'random' | 'after' | 'every'>);

export function createGame(guest: Guest, options: Values<Options>): Game<Options> {
  const own: Pick<Game<Options>, 'options' | 'setRules' | 'random' | 'after' | 'every'> = {
    options: deepFreeze(options),
    setRules(given) {
      beforeWrite('game.setRules');
      const settings = { ...check.record(given, 'the argument of setRules') };
      const withdrawn = keys(settings).filter((name) => settings[name] === undefined);
      setSize(ask('setRules', guest.index, settings, withdrawn));
      rules = undefined;
    },
    random: guest.random,
    after: (frames, callback) => addTimer(guest, 'after', frames, callback),
    every: (frames, callback) => addTimer(guest, 'every', frames, callback),
  };
  return freeze(Object.defineProperties(own, common)) as Game<Options>;
}
