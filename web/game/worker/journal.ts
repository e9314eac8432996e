// Turns a game's effects into what the console and the inspector list.
import { isRecord } from '../../../core/check.ts';
import type { Effect } from '../../../core/engine/effects.ts';
import type { Json, Point } from '../../../core/plugin-api.ts';
import type { Follower } from '../../../core/timeline/timeline.ts';
import { type Change, changesOf, printValue, printWrite } from './changes.ts';

interface LogLine {
  id: number;
  frame: number;
  plugin: string;
  text: string;
  /** It is ours, about something that the plugin probably did not mean. */
  warning?: true;
}

/** `plugin` is not the one whose turn it is, if it was written by a service. */
interface Written {
  plugin: string;
  text: string;
}

export interface TracedEvent {
  id: number;
  frame: number;
  hook: string;
  /** What happened, in a few words, for an event that plugins seldom change. */
  gist?: string;
  /** It is an action's repeat. */
  repeat?: true;
  /** Its fields, as the engine proposed them. */
  proposed: [field: string, value: string][];
  turns: { plugin: string; changes: Change[]; writes: Written[] }[];
  /** Of a turn: the kicks that the plugins left, and the index of the one that fitted, or -1. */
  kicks?: { offered: Point[]; taken: number };
}

export interface Notes {
  lines: LogLine[];
  events: TracedEvent[];
  /** They take the place of all that came before. */
  whole?: true;
}

type Trace = Extract<Effect, { type: 'trace' }>;

const MOST_LINES = 300;
const MOST_EVENTS = 150;
/** These can come in every frame, and would push out all the others. */
export const FREQUENT: readonly string[] = ['tick', 'moved'];
const MOST_OF_A_KIND = 20;
const NO_KICK: Point = [0, 0];

export function hasWrites({ turns }: TracedEvent): boolean {
  return turns.some(({ writes }) => writes.length > 0);
}

/** The latest of both, oldest first. A warning is given once, so it stays. */
export function mergeNotes(old: Notes, added: Notes): Notes {
  if (added.whole) return added;
  const events = [...old.events, ...added.events];
  // A rare write in one of them is not pushed out by those that do nothing.
  const floodOf = (event: TracedEvent): string | undefined =>
    event.repeat ? 'repeat' : FREQUENT.includes(event.hook) ? `${event.hook} ${hasWrites(event)}` : undefined;
  const kept = [...new Set(events.map(floodOf))].flatMap((flood) =>
    events.filter((event) => floodOf(event) === flood).slice(flood ? -MOST_OF_A_KIND : -MOST_EVENTS),
  );
  const lines = [...old.lines, ...added.lines];
  const warnings = lines
    .slice(0, -MOST_LINES)
    .filter(({ warning }) => warning)
    .slice(0, MOST_OF_A_KIND);
  return {
    lines: [...warnings, ...lines.slice(-MOST_LINES)],
    events: kept.sort((a, b) => a.id - b.id),
  };
}

export const NO_NOTES: Notes = { lines: [], events: [] };

/** The event is traced before it is checked, so it may hold anything. */
function kicksIn(event: Json): Point[] {
  const kicks = isRecord(event) ? event.kicks : undefined;
  return Array.isArray(kicks) ? kicks.filter(Array.isArray).map(([x, y]) => [Number(x), Number(y)]) : [];
}

function gistOf(hook: string, event: Record<string, unknown>): Pick<TracedEvent, 'gist' | 'repeat'> {
  const placeOf = (piece: unknown): string => (isRecord(piece) ? `[${piece.x}, ${piece.y}]` : '?');
  if (hook === 'moved') return { gist: `${event.kind}: ${placeOf(event.from)} → ${placeOf(event.piece)}` };
  if (hook === 'choose') return { gist: `${event.menu}: ${event.choice}` };
  if (hook !== 'input') return {};
  if (event.repeat) return { gist: `${event.action} repeats`, repeat: true };
  return { gist: `${event.action} ${event.down ? 'pressed' : 'released'}` };
}

/** A plugin has one turn at an event, and always in the same order, so a second turn begins another event. */
function isSameEvent(event: TracedEvent, { frame, hook, plugin }: Pick<Trace, 'frame' | 'hook' | 'plugin'>): boolean {
  return event.frame === frame && event.hook === hook && !event.turns.some((turn) => turn.plugin === plugin);
}

function isSameTurn(a: Trace, b: Trace): boolean {
  return a.frame === b.frame && a.hook === b.hook && a.plugin === b.plugin;
}

/** The newest first. A snapshot can share it, as nothing changes a link. */
type Heard = { effect: Effect; earlier: Heard } | undefined;

/** It is given effects with `add`, or else follows a timeline, and then goes back with the game. */
export class Journal implements Follower {
  private all = NO_NOTES;
  private waiting = NO_NOTES;
  private heard: Heard;
  private count = 0;

  constructor(private readonly tracing = false) {}

  hear(effect: Effect): void {
    this.heard = { effect, earlier: this.heard };
  }

  /** Between two events: takes in what has been heard. */
  catchUp(): void {
    const effects: Effect[] = [];
    for (; this.heard; this.heard = this.heard.earlier) effects.push(this.heard.effect);
    this.add(effects.reverse());
  }

  /** After a seek: the next notes are all that there is. */
  startOver(): void {
    this.catchUp();
    this.waiting = { ...this.all, whole: true };
  }

  /** `effects` never ends in the middle of an event. */
  add(effects: readonly Effect[]): void {
    const added: Notes = { lines: [], events: [] };
    let open: TracedEvent | undefined;
    let last: Trace | undefined;
    /** The `rotate` whose outcome has yet to be heard. */
    let turn: TracedEvent | undefined;
    const begin = (frame: number, hook: string, fields: Json): TracedEvent => {
      const proposed = Object.entries(isRecord(fields) ? fields : {});
      const event: TracedEvent = {
        id: this.count++,
        frame,
        hook,
        proposed: proposed.map(([field, value]) => [field, printValue(value)]),
        turns: [],
        ...(isRecord(fields) && gistOf(hook, fields)),
      };
      added.events.push(event);
      return event;
    };
    const writes: Extract<Effect, { type: 'write' }>[] = [];
    const takeWrites = (): Written[] =>
      writes.splice(0).map(({ plugin, write }) => ({ plugin, text: printWrite(write) }));
    // A service's factory has no turn, and a hook that failed never finished its own.
    const listStrays = (): void => {
      if (writes.length === 0) return;
      const [{ frame, hook, plugin }] = writes;
      const event = open && isSameEvent(open, writes[0]) ? open : begin(frame, hook, null);
      event.turns.push({ plugin, changes: [], writes: takeWrites() });
    };
    for (const effect of effects) {
      const { frame } = effect;
      if ('hook' in effect && effect.hook !== writes[0]?.hook) listStrays();
      if (effect.type === 'write') writes.push(effect);
      if (effect.type === 'log')
        added.lines.push({
          id: this.count++,
          frame,
          plugin: effect.plugin,
          text: effect.text,
          ...(effect.warning && { warning: true }),
        });
      if (effect.type === 'trace') {
        // What a plugin has declared and what its hook then does are shown as one turn.
        const first = !effect.declared && last?.declared && isSameTurn(last, effect) && open ? last : effect;
        if (first !== effect) open?.turns.pop();
        if (!open || !isSameEvent(open, effect)) open = begin(frame, effect.hook, effect.before);
        open.turns.push({
          plugin: effect.plugin,
          changes: changesOf(first.before, effect.after),
          writes: takeWrites(),
        });
        last = effect;
        if (effect.hook === 'rotate') open.kicks = { offered: kicksIn(effect.after), taken: -1 };
        if (effect.hook !== 'moved') turn = open.kicks && open;
      }
      if (effect.type === 'rotate' && this.tracing) {
        // With no plugin to ask, the engine's own proposal stands.
        const event = turn ?? begin(frame, 'rotate', { turn: effect.turn });
        const offered = event.kicks?.offered ?? [NO_KICK];
        event.kicks = { offered, taken: offered.findIndex(([x, y]) => x === effect.kick[0] && y === effect.kick[1]) };
        open = turn = undefined;
      }
    }
    listStrays();
    if (added.lines.length + added.events.length === 0) return;
    if (this.tracing) this.all = mergeNotes(this.all, added);
    this.waiting = { ...this.waiting, ...mergeNotes(this.waiting, added) };
  }

  /** What is new since the last call, if anything. */
  take(): Notes | undefined {
    this.catchUp();
    const { waiting } = this;
    this.waiting = NO_NOTES;
    return waiting === NO_NOTES ? undefined : waiting;
  }
}
