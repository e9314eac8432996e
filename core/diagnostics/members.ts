// Finds a member of `game` or `event` that does not exist, which JavaScript reads as undefined without a word.
import { DEFAULT_RULES } from '../engine/rules.ts';
import { ENGINE_STATS } from '../engine/state.ts';
import type { Board, Events, Game, Match, MatchEvents, Piece } from '../plugin-api.ts';
import type { Access } from '../stack/facts.ts';
import { nearest, suggest } from '../suggest.ts';

/** The compiler refuses a list that misses one. */
function everyKeyOf<T>() {
  return <const K extends readonly (keyof T & string)[]>(keys: K & (keyof T extends K[number] ? unknown : never)) =>
    keys as readonly string[];
}

// biome-ignore format: a list of names
const GAME = everyKeyOf<Game>()([
  'options', 'frame', 'board', 'stats', 'rules', 'setRules', 'pieces', 'definePiece', 'definitionOf', 'piece', 'queue',
  'held', 'cellsOf', 'fits', 'random', 'after', 'every', 'act', 'runClears', 'end', 'send', 'refuse', 'show', 'overlay',
  'announce', 'tone', 'handling', 'resize', 'service', 'tryMove', 'spawn', 'ask', 'saved', 'save',
  'draw', 'effect', 'play', 'music', 'seat', 'seats',
]);
const BOARD = everyKeyOf<Board>()(['width', 'height', 'get', 'blocked', 'set', 'insertRow', 'removeRow', 'settle']);
const PIECE = everyKeyOf<Piece>()(['id', 'paint', 'x', 'y', 'rotation', 'floorKicks']);
const RULES = Object.keys(DEFAULT_RULES);
const EVENTS: { [H in keyof Events]: Record<keyof Events[H], 0> } = {
  setup: { pieces: 0 },
  ready: {},
  deal: { piece: 0 },
  spawn: { piece: 0, from: 0 },
  input: { action: 0, down: 0, repeat: 0, cancel: 0 },
  move: { from: 0, piece: 0, cancel: 0 },
  rotate: { from: 0, turn: 0, piece: 0, kicks: 0 },
  lock: { piece: 0, cells: 0, lastMove: 0, stuck: 0, spin: 0 },
  clear: { chain: 0, rows: 0, cells: 0, fall: 0 },
  // biome-ignore format: an event to a line
  score: { piece: 0, spin: 0, chain: 0, rows: 0, removed: 0, boardEmpty: 0, softDrop: 0, hardDrop: 0, points: 0, labels: 0 },
  settled: { rows: 0 },
  tick: {},
  topOut: { reason: 0, cancel: 0 },
  receive: { message: 0, sender: 0 },
  moved: { kind: 0, from: 0, piece: 0, kick: 0, resetLock: 0 },
  choose: { menu: 0, choice: 0 },
  resized: {},
  newSet: { pieces: 0 },
  hint: { underway: 0, value: 0 },
};
// biome-ignore format: a list of names
const MATCH = everyKeyOf<Match>()(['options', 'frame', 'seats', 'random', 'after', 'every', 'tell', 'knockOut', 'show']);
const MATCH_EVENTS: { [H in keyof MatchEvents as `match.${H}`]: Record<keyof MatchEvents[H], 0> } = {
  'match.start': {},
  'match.route': { from: 0, plugin: 0, message: 0, to: 0 },
  'match.ended': { seat: 0 },
  'match.judge': { winners: 0 },
};
const DEEPER = { stats: [...ENGINE_STATS, 'level'], board: BOARD, rules: RULES };

function unknown(owner: string, name: string | undefined, members: readonly string[]): string | undefined {
  if (name === undefined || members.includes(name) || name in Object.prototype) return undefined;
  return `${owner} has no "${name}".${suggest(name, members)}`;
}

export function slipOnGame({ root: game, name, inner }: Access, options: string[]): string | undefined {
  const parts: Record<string, readonly string[]> = { board: BOARD, rules: RULES, piece: PIECE, options };
  if (Object.hasOwn(parts, name)) return unknown(`${game}.${name}`, inner, parts[name]);
  const part = Object.entries({ ...DEEPER, options }).find(([, members]) => members.includes(name))?.[0];
  if (part && !GAME.includes(name)) return `${game} has no "${name}". Did you mean "${game}.${part}.${name}"?`;
  return unknown(game, name, GAME);
}

export function slipOnMatch({ root: match, name, inner }: Access, options: string[]): string | undefined {
  return name === 'options' ? unknown(`${match}.options`, inner, options) : unknown(match, name, MATCH);
}

export function slipOnEvent(
  { root: event, name, inner }: Pick<Access, 'root' | 'name' | 'inner'>,
  hook: string,
): string | undefined {
  if (hook in MATCH_EVENTS)
    return unknown(`the "${hook}" event`, name, Object.keys(MATCH_EVENTS[hook as keyof typeof MATCH_EVENTS]));
  const members = Object.keys(EVENTS[hook as keyof Events]);
  if (name === 'piece' && members.includes(name)) return unknown(`${event}.piece`, inner, PIECE);
  if (GAME.includes(name) && !members.includes(name) && !nearest(name, members))
    return `the event has no "${name}". The game does, and it is the second parameter: ${hook}(event, game) { … }`;
  return unknown(`the "${hook}" event`, name, members);
}
