// Turns a game's effects into what the console and the inspector list.
import { isRecord } from '../../../core/check.ts';
import type { Effect } from '../../../core/engine/effects.ts';
import type { Json, Point } from '../../../core/plugin-api.ts';
import { type Change, changesOf, printValue } from './changes.ts';

interface LogLine {
  id: number;
  frame: number;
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
  turns: { plugin: string; changes: Change[] }[];
  /** Of a turn: the kicks that the plugins left, and the index of the one that fitted, or -1. */
  kicks?: { offered: Point[]; taken: number };
}

export interface Notes {
  lines: LogLine[];
  events: TracedEvent[];
}

type Trace = Extract<Effect, { type: 'trace' }>;

const MOST_LINES = 300;
const MOST_EVENTS = 150;
/** These can come in every frame, and would push out all the others. */
export const FREQUENT: readonly string[] = ['tick', 'moved'];
const MOST_OF_A_KIND = 20;
const NO_KICK: Point = [0, 0];

/** The latest of both, oldest first. */
export function mergeNotes(old: Notes, added: Notes): Notes {
  const events = [...old.events, ...added.events];
  const floodOf = ({ hook, repeat }: TracedEvent): string | undefined =>
    repeat ? 'repeat' : FREQUENT.find((each) => each === hook);
  const kept = [...FREQUENT, 'repeat', undefined].flatMap((flood) =>
    events.filter((event) => floodOf(event) === flood).slice(flood ? -MOST_OF_A_KIND : -MOST_EVENTS),
  );
  return {
    lines: [...old.lines, ...added.lines].slice(-MOST_LINES),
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
function isSameEvent(event: TracedEvent, { frame, hook, plugin }: Trace): boolean {
  return event.frame === frame && event.hook === hook && !event.turns.some((turn) => turn.plugin === plugin);
}

export class Journal {
  private waiting = NO_NOTES;
  private count = 0;

  constructor(private readonly tracing = false) {}

  /** `effects` never ends in the middle of an event. */
  add(effects: readonly Effect[]): void {
    const added: Notes = { lines: [], events: [] };
    let open: TracedEvent | undefined;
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
    for (const effect of effects) {
      const { frame } = effect;
      if (effect.type === 'log')
        added.lines.push({ id: this.count++, frame, plugin: effect.plugin, text: effect.text });
      if (effect.type === 'trace') {
        if (!open || !isSameEvent(open, effect)) open = begin(frame, effect.hook, effect.before);
        open.turns.push({ plugin: effect.plugin, changes: changesOf(effect.before, effect.after) });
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
    if (added.lines.length + added.events.length > 0) this.waiting = mergeNotes(this.waiting, added);
  }

  /** What is new since the last call, if anything. */
  take(): Notes | undefined {
    const { waiting } = this;
    this.waiting = NO_NOTES;
    return waiting === NO_NOTES ? undefined : waiting;
  }
}
