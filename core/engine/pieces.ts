import * as check from '../check.ts';
import { Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Cell, DealtPiece, Point } from '../plugin-api.ts';
import { checkPaint } from './cells.ts';
import { spreadColor } from './colors.ts';
import { type Bounds, boundsOf, type FullDefinition } from './shapes.ts';

export interface Orientation extends Bounds {
  points: readonly Point[];
  /** The same points as x, y, x, y, for the loops that run in every frame. */
  flat: Int16Array;
}

/** What all pieces with one id share. Redefining the id changes this object in place. */
export interface Kind {
  readonly index: number;
  readonly id: string;
  definition: FullDefinition & { color: string };
  states: readonly Orientation[];
}

export type Paint = readonly (Partial<Cell> | null)[];

export interface Dealt {
  readonly kind: Kind;
  readonly paint: Paint | undefined;
}

export interface Placed extends Dealt {
  readonly x: number;
  readonly y: number;
  readonly rotation: number;
  readonly floorKicks: number;
}

export function place({ kind, paint }: Dealt, x: number, y: number, rotation: number, floorKicks: number): Placed {
  return { kind, paint, x, y, rotation, floorKicks };
}

export function moved(piece: Placed, dx: number, dy: number): Placed {
  return place(piece, piece.x + dx, piece.y + dy, piece.rotation, piece.floorKicks);
}

export function samePlace(a: Placed, b: Placed): boolean {
  return a.kind === b.kind && a.x === b.x && a.y === b.y && a.rotation === b.rotation;
}

export function orientationOf({ kind, rotation }: Placed): Orientation {
  return kind.states[rotation % kind.states.length];
}

export function cellsOf(piece: Placed): Point[] {
  return orientationOf(piece).points.map(([x, y]) => [piece.x + x, piece.y + y]);
}

/** One lap either side wraps, as `rotation + turn` should. Further out is a mistake. */
export function checkRotation(kind: { states: readonly unknown[] }, value: unknown, field: string): number {
  const count = kind.states.length;
  return (check.whole(value, field, -4, count + 3) + 4 * count) % count;
}

export function publicDealt({ kind, paint }: Dealt): DealtPiece {
  return paint ? { id: kind.id, paint: [...paint] } : { id: kind.id };
}

export interface SavedKinds {
  all: readonly Readonly<Kind>[];
  /** Indexes in `all`. */
  set: readonly number[];
  colors: readonly string[];
  colorsChosen: number;
}

/** Every definition in a game, and which of them are dealt. */
export class Kinds {
  all: Kind[] = [];
  set: readonly Kind[] = [];
  private byId = new Map<string, Kind>();
  private colors = new Set<string>();
  private colorsChosen = 0;
  /** Definitions seldom change, so one copy serves until they do. */
  private saved: SavedKinds | undefined;

  save(): SavedKinds {
    this.saved ??= {
      all: this.all.map((kind) => ({ ...kind })),
      set: this.set.map(({ index }) => index),
      colors: [...this.colors],
      colorsChosen: this.colorsChosen,
    };
    return this.saved;
  }

  /** A piece from before must be given the kind that now has its index. */
  restore(saved: SavedKinds): void {
    if (saved === this.saved) return;
    this.saved = saved;
    this.all = saved.all.map((kind) => ({ ...kind }));
    this.set = saved.set.map((index) => this.all[index]);
    this.byId = new Map(this.all.map((kind) => [kind.id, kind]));
    this.colors = new Set(saved.colors);
    this.colorsChosen = saved.colorsChosen;
  }

  define(given: FullDefinition): Kind {
    this.saved = undefined;
    const old = this.byId.get(given.id);
    if (!old && this.all.length === LIMITS.definitions) {
      throw new Refusal(
        'over-limit',
        { what: 'definitions', limit: LIMITS.definitions },
        `a game holds at most ${LIMITS.definitions} piece definitions.`,
      );
    }
    const definition = { ...given, color: given.color ?? old?.definition.color ?? this.unusedColor() };
    const states = given.states.map((points) => ({ points, flat: new Int16Array(points.flat()), ...boundsOf(points) }));
    if (old) return Object.assign(old, { definition, states });
    const kind = { index: this.all.length, id: given.id, definition, states };
    this.all.push(kind);
    this.byId.set(kind.id, kind);
    this.colors.add(definition.color);
    return kind;
  }

  defineSet(definitions: readonly FullDefinition[]): void {
    this.saved = undefined;
    this.set = definitions.map((definition) => this.define(definition));
  }

  find(id: unknown, field: string): Kind {
    const kind = this.byId.get(check.text(id, field));
    if (kind) return kind;
    const ids = this.all.slice(0, 20).map((each) => each.id);
    return check.refuse(
      field,
      `the id of a piece in this game (${ids.join(', ')}${this.all.length > 20 ? ', …' : ''})`,
      id,
      { choices: ids },
    );
  }

  checkDealt(value: unknown, field: string): Dealt {
    const given = check.record(value, field);
    return {
      kind: this.find(given.id, `${field}.id`),
      paint: check.optional(given.paint, `${field}.paint`, checkPaint),
    };
  }

  checkPlaced(value: unknown, field: string, floorKicks: number): Placed {
    const dealt = this.checkDealt(value, field);
    const { x, y, rotation } = check.record(value, field);
    return place(
      dealt,
      check.coordinate(x, `${field}.x`),
      check.coordinate(y, `${field}.y`),
      checkRotation(dealt.kind, rotation, `${field}.rotation`),
      floorKicks,
    );
  }

  private unusedColor(): string {
    for (;;) {
      const color = spreadColor(this.colorsChosen++);
      if (!this.colors.has(color)) return color;
    }
  }
}
