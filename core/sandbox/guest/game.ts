import * as check from '../../check.ts';
import type { DealtPiece, Game, Json, Options, PieceDefinition, Values } from '../../plugin-api.ts';
import { Hook, Word } from '../layout.ts';
import type { RulesChange } from '../requests.ts';
import { board, setSize } from './board.ts';
import { listeners } from './events.ts';
import { ask, askInBulk, deepFreeze, freeze, isArray, keys, words } from './host.ts';
import { publishOldStats } from './old-stats.ts';
import { cellsOf, definitionOf, fits, readPiece } from './pieces.ts';
import { getRules, noteRules } from './rules.ts';
import { beforeWrite, type Guest, readOnly } from './running.ts';
import { service } from './services.ts';
import { definePiece, flushSet, getPieces, setPieces } from './set.ts';
import { stats } from './stats.ts';
import { addTimer } from './timers.ts';
import { tracedCall } from './trace.ts';
import { tryMove } from './try-move.ts';

let waiting: { queue: DealtPiece[]; held: DealtPiece | null };
let queueVersion = -1;

function getWaiting(): typeof waiting {
  if (queueVersion !== words[Word.queueVersion]) {
    waiting = deepFreeze(ask('queue'));
    queueVersion = words[Word.queueVersion];
  }
  return waiting;
}

let seating: Pick<Game, 'seat' | 'seats'> | undefined;

function getSeating(): Pick<Game, 'seat' | 'seats'> {
  seating ??= ask<Game>('seating');
  return seating;
}

function write(name: string, ...args: unknown[]): void {
  beforeWrite(`game.${name}`);
  ask(name, ...args);
}

function noteChange(reply: RulesChange): void {
  if (reply.size) setSize(reply.size);
  noteRules(reply.rules);
}

function assign(name: string, request: string, pieces: unknown): void {
  beforeWrite(`Setting game.${name}`);
  flushSet();
  ask(request, pieces);
}

type Own =
  'options' | 'setRules' | 'random' | 'after' | 'every' | 'refuse' | 'send' | 'ask' | 'saved' | 'save' | 'draw';

/** The part of `game` that is the same for every plugin. */
const common = Object.getOwnPropertyDescriptors({
  get frame() {
    return words[Word.frame];
  },
  set frame(_) {
    readOnly('game.frame');
  },
  get seat() {
    return getSeating().seat;
  },
  set seat(_) {
    readOnly('game.seat');
  },
  get seats() {
    return getSeating().seats;
  },
  set seats(_) {
    readOnly('game.seats');
  },
  board,
  stats,
  get rules() {
    return getRules();
  },
  set rules(_) {
    readOnly('game.rules', 'Use game.setRules({ … }).');
  },
  get handling() {
    return freeze(ask<Game['handling']>('handling'));
  },
  set handling(_) {
    readOnly('game.handling', 'To override it, use game.setRules({ das: … }).');
  },
  resize(size) {
    beforeWrite('game.resize');
    noteChange(ask('resize', size));
  },
  service: service as Game['service'],
  get pieces() {
    return getPieces();
  },
  set pieces(pieces: readonly PieceDefinition[]) {
    beforeWrite('Setting game.pieces');
    setPieces(pieces, listeners[Hook.newSet]);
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
  tryMove: (piece, action) => tryMove(piece, action, getRules()),
  spawn: () => write('spawn'),
  act: (action) => write('act', action),
  runClears: () => write('runClears'),
  end: (outcome, reason) => write('end', outcome, reason ?? null),
  show: (label, value) => write('show', label, value),
  overlay: (layer, marks) => write('overlay', layer, marks),
  announce: (text) => write('announce', text),
  tone: (hertz, frames) => write('tone', hertz, frames),
  effect: (effect) => write('effect', effect),
  play: (sound, settings = {}) => write('play', sound, settings),
  music: (track) => write('music', track),
} satisfies Omit<Game, Own>);

export function createGame(guest: Guest, options: Values<Options>): Game<Options> {
  let saved: Json | undefined;
  const own: Pick<Game<Options>, Own> = {
    options: deepFreeze(options),
    setRules(given) {
      beforeWrite('game.setRules');
      const settings = { ...check.record(given, 'the argument of setRules') };
      const withdrawn = keys(settings).filter((name) => settings[name] === undefined);
      noteChange(ask('setRules', guest.index, settings, withdrawn));
      publishOldStats(settings);
    },
    random: guest.random,
    after: tracedCall('game.after', (frames, callback) => addTimer(guest, 'after', frames, callback)),
    every: tracedCall('game.every', (frames, callback) => addTimer(guest, 'every', frames, callback)),
    refuse: (reason) => write('refuse', guest.index, reason) as never,
    send: (message, to = 'target') => write('send', guest.index, message, to),
    ask: (menu, content) => write('ask', guest.index, menu, content),
    get saved() {
      if (saved === undefined) saved = deepFreeze(ask<Json>('saved', guest.index));
      return saved;
    },
    set saved(_) {
      readOnly('game.saved', 'Use game.save(value).');
    },
    save: (value) => write('save', guest.index, value),
    draw(layer, drawings, place = 'over') {
      beforeWrite('game.draw');
      (isArray(drawings) ? askInBulk : ask)('draw', guest.index, layer, drawings, place);
    },
  };
  return freeze(Object.defineProperties(own, common)) as Game<Options>;
}
