import * as check from '../check.ts';
import { Refusal } from '../errors.ts';
import { BOARD_CELLS, LIMITS } from '../limits.ts';
import type { Track } from '../plugin-api.ts';
import type { Layer } from './drawings.ts';

export type FieldValue = string | number | { value: number; max: number };

export interface Mark {
  x: number;
  y: number;
  color: string;
  glyph?: string;
}

function amount(value: unknown, field: string): number {
  return check.number(value, field, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
}

function checkFieldValue(value: unknown): FieldValue {
  if (typeof value === 'string') return check.text(value, 'the value for show');
  if (typeof value === 'number') return amount(value, 'the value for show');
  if (!check.isRecord(value))
    return check.refuse('the value for show', 'a text, a number, { value, max } or null', value);
  return { value: amount(value.value, "show's value"), max: amount(value.max, "show's max") };
}

function checkMark(value: unknown, field: string): Mark {
  const { x, y, color, glyph } = check.record(value, field);
  return {
    x: check.coordinate(x, `${field}.x`),
    y: check.coordinate(y, `${field}.y`),
    color: check.color(color, `${field}.color`),
    glyph: check.optional(glyph, `${field}.glyph`, check.glyph),
  };
}

function put<T>(map: Map<string, T>, key: string, value: T | null, max: number, what: string): void {
  if (value === null) map.delete(key);
  else if (map.has(key) || map.size < max) map.set(key, value);
  else throw new Refusal('over-limit', { what, limit: max }, `a game has at most ${max} ${what}.`);
}

/** What plugins have asked to have on screen. */
export class Display {
  fields = new Map<string, FieldValue>();
  layers = new Map<string, Mark[]>();
  drawn: readonly Layer[] = [];
  music: Track | null = null;

  show(label: unknown, value: unknown): void {
    const checked = value === null ? null : checkFieldValue(value);
    put(this.fields, check.text(label, 'the label for show'), checked, LIMITS.fields, 'fields on show');
  }

  overlay(layer: unknown, marks: unknown): void {
    const checked = marks === null ? null : check.list(marks, 'overlay marks', BOARD_CELLS, checkMark);
    put(this.layers, check.text(layer, 'the layer for overlay'), checked, LIMITS.layers, 'overlay layers');
  }
}
