// A board as others see it: small to send, and drawn without running its game.

import type { Board } from '../engine/board.ts';
import type { Style } from '../engine/cells.ts';
import type { Layer } from '../engine/drawings.ts';
import { cellsOf, type Placed } from '../engine/pieces.ts';
import { DEFAULT_RULES } from '../engine/rules.ts';
import type { Result } from '../engine/state.ts';
import { type View, viewOfPiece } from '../engine/view.ts';
import { isSameJson } from '../json.ts';
import type { Rules } from '../plugin-api.ts';
import { formatStat, labelOfStat, type StatStyles, statStylesOf, visibleStats } from '../stack/stats.ts';
import type { Session } from '../timeline/session.ts';
import { withoutPath } from './packed-drawings.ts';
import type { Field } from './protocol.ts';
import { groupsOf, joinsOf, shareLeft } from './sketch-cells.ts';
import { applyLayerChanges, type LayerChange, LayerSketcher } from './sketch-layers.ts';

export interface Sketch {
  rules: Pick<Rules, 'width' | 'height' | 'hiddenRows' | 'fallsTowards' | 'look'>;
  styles: Style[];
  /** From the floor up, a character a cell: "0" is empty, "1" the first of `styles`, and so on through Unicode. */
  rows: string[];
  /** With the look 'joined', a digit a cell: 1 if it is joined to its left, and 2 more if below. */
  joins?: string;
  /** For each cell of the piece in play: x, y and its style's number. */
  piece: number[];
  score: number;
  lines: number;
  pieces?: number;
  /** In a game that counts it. */
  attack?: number;
  /** The frame at which it had its `result`. */
  endedAt?: number;
  /** To show in place of the lines, in a game that renames or hides them. */
  caption?: string;
  team: number | null;
  fields: View['fields'];
  /** What the match's plugins show beside it. */
  shown?: Field[];
  marks: View['marks'];
  /** Those under and over the cells. */
  layers?: readonly Layer[];
  result: Result | null;
}

/** The parts that differ. A number in `rows` stands for that row of the sketch before. */
export type SketchChange = Partial<Omit<Sketch, 'rows' | 'layers'>> & {
  rows?: (string | number)[];
  layers?: LayerChange[];
};

interface Extras {
  /** false leaves out the piece in play. */
  withPiece?: boolean;
  shown?: Field[];
}

const ZERO = 48;
const NO_LAYERS: readonly Layer[] = [];
/** A plugin may invent colours and marks without end, and every member would be sent them. */
const MOST_STYLES = 200;
const MOST_MARKS = 400;

function captionOf(stats: Record<string, number>, styles: StatStyles): string {
  const [name] = visibleStats(['lines', 'score'], styles);
  return name ? `${labelOfStat(name, styles)} ${formatStat(name, stats[name] ?? 0, styles)}` : '';
}

/** Follows one board. */
export class Sketcher {
  private last: Omit<Sketch, 'layers'> | undefined;
  private readonly layers: LayerSketcher;
  private readonly numbers = new Map<string, number>();
  private styles: Style[] = [];
  private drawn: { width: number; epoch: number; cells: Uint16Array; rows: string[]; fades: boolean } | undefined;
  private statStyles: StatStyles | undefined;

  /** A room's `boards` share what their drawings may take. */
  constructor(boards = 1) {
    this.layers = new LayerSketcher(boards);
  }

  /** What the changes so far add up to, as a first change. */
  whole(): SketchChange | 0 {
    return this.last ? { ...this.last, layers: this.layers.whole() } : 0;
  }

  /** 0 if nothing has changed since the last call. */
  change(session: Session, result: Result | null = session.result, extras: Extras = {}): SketchChange | 0 {
    const { last } = this;
    const before = last?.rows ?? [];
    const next = this.sketch(session, result, extras);
    this.last = next;
    let change: Record<string, unknown> | undefined;
    for (const part of Object.keys(next) as (keyof typeof next)[]) {
      if (next[part] === undefined || isSameJson(next[part], last?.[part])) continue;
      change ??= {};
      change[part] = next[part];
    }
    if (change?.rows) change.rows = next.rows.map((row) => (before.includes(row) ? before.indexOf(row) : row));
    const layers = this.layers.change(session.state.display.drawn, session.frame, result !== null);
    return layers ? { ...change, layers } : (change ?? 0);
  }

  /** 0 for a cell that is not drawn, so that no client can show it. */
  private numberOf({ color, edgeColor, glyph, sprite, opacity = 1 }: Style, share = 1): number {
    if (opacity * share === 0) return 0;
    const isPlain = opacity * share === 1 && edgeColor === undefined && glyph === undefined && !sprite;
    const known = isPlain && this.numbers.get(color);
    if (known) return known;
    const style: Style = {
      color,
      edgeColor,
      glyph,
      ...(opacity * share < 1 && { opacity: Math.ceil(opacity * share * 20) / 20 }),
      ...(sprite && { sprite: withoutPath(sprite) }),
    };
    const key = isPlain ? color : JSON.stringify(style);
    if (!this.numbers.has(key) && this.styles.length < MOST_STYLES) {
      this.styles = [...this.styles, style];
      this.numbers.set(key, this.styles.length);
    }
    return this.numbers.get(key) ?? MOST_STYLES;
  }

  /** The same array as last time if the board is the same, as it mostly is. */
  private rowsOf(board: Board, frame: number, isOver: boolean): string[] {
    const { width, palette } = board;
    const { styles } = board;
    const count = board.stackHeight() * width;
    const { drawn } = this;
    if (
      drawn &&
      !drawn.fades &&
      drawn.width === width &&
      drawn.epoch === palette.epoch &&
      drawn.cells.length === count
    ) {
      let same = 0;
      while (same < count && styles[same] === drawn.cells[same]) same++;
      if (same === count) return drawn.rows;
    }
    const codes = new Map([[0, ZERO]]);
    let fades = false;
    const codeAt = (index: number): number => {
      const style = palette.get(styles[index]);
      const isFading = style.fadeAfter !== undefined && !isOver;
      const code = ZERO + this.numberOf(style, isFading ? shareLeft(style, frame - board.written[index]) : 1);
      if (isFading) fades = true;
      else codes.set(styles[index], code);
      return code;
    };
    const [rows, letters]: [string[], number[]] = [[], []];
    for (let start = 0; start < count; start += width) {
      for (let x = 0; x < width; x++) letters[x] = codes.get(styles[start + x]) ?? codeAt(start + x);
      rows.push(String.fromCharCode(...letters));
    }
    this.drawn = { width, epoch: palette.epoch, cells: styles.slice(0, count), rows, fades };
    return rows;
  }

  private cellsInPlay(piece: Placed): number[] {
    const { kind, paint } = piece;
    const numbers: number[] = [];
    const { color, edgeColor, sprite } = kind.definition;
    const points = cellsOf(piece);
    if (!paint) for (const [x, y] of points) numbers.push(x, y, this.numberOf({ color, edgeColor, sprite }));
    else
      for (const cell of viewOfPiece(piece, piece.rotation, points).cells)
        if (cell.opacity !== 0) numbers.push(cell.x, cell.y, this.numberOf(cell));
    return numbers;
  }

  private sketch({ state, game, stack }: Session, result: Result | null, extras: Extras): Omit<Sketch, 'layers'> {
    const { withPiece = true, shown = [] } = extras;
    if (this.styles.length === MOST_STYLES) {
      this.styles = [];
      this.numbers.clear();
      this.drawn = undefined;
    }
    const { board, display, piece } = state;
    const { width, height, hiddenRows, fallsTowards, look } = state.rules;
    const rows = this.rowsOf(board, state.frame, result !== null);
    const stat = (name: string): number | undefined => {
      const value = state.counters[state.statNames.indexOf(name)];
      return Number.isFinite(value) ? value : undefined;
    };
    const inPlay = piece && withPiece && !result ? this.cellsInPlay(piece) : [];
    this.statStyles ??= statStylesOf(stack);
    return {
      rules: { width, height, hiddenRows, fallsTowards, look },
      styles: this.styles,
      rows,
      joins: look === 'joined' ? joinsOf(board, rows.length * width) : undefined,
      piece: inPlay,
      score: stat('score') ?? 0,
      lines: stat('lines') ?? 0,
      pieces: stat('pieces') ?? 0,
      attack: stat('attack'),
      endedAt: result ? state.frame : undefined,
      caption: this.statStyles.lines && captionOf(game.stats, this.statStyles),
      team: stat('team') ?? null,
      fields: display.fields.size > 0 ? [...display.fields] : [],
      shown: shown.length > 0 || this.last?.shown ? shown : undefined,
      marks: display.layers.size > 0 ? [...display.layers.values()].flat().slice(0, MOST_MARKS) : [],
      result: result && { outcome: result.outcome, reason: result.reason },
    };
  }
}

/** A board's first change holds every part. */
export function applyChange(before: Sketch | undefined, change: SketchChange): Sketch {
  const rows = change.rows?.map((row) => (typeof row === 'string' ? row : (before?.rows[row] ?? '')));
  const layers = change.layers ? applyLayerChanges(before?.layers ?? [], change.layers) : before?.layers;
  return { ...before, ...change, rows: rows ?? before?.rows, layers } as Sketch;
}

export function viewOfSketch(sketch: Sketch): View {
  const { rules, styles, rows, joins, piece, score, lines, fields, marks, layers = NO_LAYERS, result } = sketch;
  const letters = rows.join('');
  const cells = new Uint16Array(letters.length);
  for (let index = 0; index < cells.length; index++) cells[index] = letters.charCodeAt(index) - ZERO;
  const inPlay = Array.from({ length: piece.length / 3 }, (_, index) => {
    const [x, y, style] = piece.slice(3 * index);
    return { ...styles[style - 1], x, y };
  });
  const blank = new Int32Array(cells.length);
  return {
    frame: 0,
    rules: { ...DEFAULT_RULES, ...rules },
    cells,
    styles: Object.fromEntries(styles.map((style, index) => [index + 1, style])),
    groups: rules.look === 'joined' && joins ? groupsOf(joins, rules.width, cells.length) : blank,
    written: blank,
    piece: inPlay.length > 0 ? { id: '', rotation: 0, cells: inPlay } : null,
    ghost: [],
    queue: [],
    held: null,
    holdUsed: false,
    stats: { score, lines },
    fields,
    marks,
    layers,
    music: null,
    actions: {},
    menu: null,
    menuFrames: null,
    result,
  };
}
