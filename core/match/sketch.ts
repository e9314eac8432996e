// A board as others see it: small to send, and drawn without running its game.

import type { Board } from '../engine/board.ts';
import type { Style } from '../engine/cells.ts';
import type { Layer } from '../engine/drawings.ts';
import { cellsOf } from '../engine/pieces.ts';
import { DEFAULT_RULES } from '../engine/rules.ts';
import type { Result } from '../engine/state.ts';
import { type View, viewOfPiece } from '../engine/view.ts';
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
  private drawn: { key: string; cells: Uint16Array; rows: string[]; fades: boolean } | undefined;
  private statStyles: StatStyles | undefined;
  private readonly sent = new Map<string, string>();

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
    this.last = this.sketch(session, result, extras);
    const changed = Object.entries(this.last).filter(([part, value]) => {
      if (value === last?.[part as keyof typeof last]) return false;
      const json = JSON.stringify(value);
      return this.sent.get(part) !== json && this.sent.set(part, json);
    });
    const layers = this.layers.change(session.state.display.drawn, session.frame, result !== null);
    if (changed.length === 0 && !layers) return 0;
    const change: SketchChange = { ...Object.fromEntries(changed), ...(layers && { layers }) };
    if (change.rows) change.rows = this.last.rows.map((row) => (before.includes(row) ? before.indexOf(row) : row));
    return change;
  }

  /** 0 for a cell that is not drawn, so that no client can show it. */
  private numberOf({ color, edgeColor, glyph, sprite, opacity = 1 }: Style, share = 1): number {
    if (opacity * share === 0) return 0;
    const style: Style = {
      color,
      edgeColor,
      glyph,
      ...(opacity * share < 1 && { opacity: Math.ceil(opacity * share * 20) / 20 }),
      ...(sprite && { sprite: withoutPath(sprite) }),
    };
    const key = JSON.stringify(style);
    if (!this.numbers.has(key) && this.styles.length < MOST_STYLES) {
      this.styles = [...this.styles, style];
      this.numbers.set(key, this.styles.length);
    }
    return this.numbers.get(key) ?? MOST_STYLES;
  }

  /** The same array as last time if the board is the same, as it mostly is. */
  private rowsOf(board: Board, frame: number, isOver: boolean): string[] {
    const { width, palette } = board;
    const cells = board.styles.subarray(0, board.stackHeight() * width);
    const key = `${width} ${palette.epoch} ${cells.length}`;
    const { drawn } = this;
    if (drawn?.key === key && !drawn.fades && cells.every((style, index) => style === drawn.cells[index]))
      return drawn.rows;
    const codes = new Map([[0, ZERO]]);
    let fades = false;
    const letters = cells.map((number, index) => {
      const known = codes.get(number);
      if (known) return known;
      const style = palette.get(number);
      const isFading = style.fadeAfter !== undefined && !isOver;
      const code = ZERO + this.numberOf(style, isFading ? shareLeft(style, frame - board.written[index]) : 1);
      if (isFading) fades = true;
      else codes.set(number, code);
      return code;
    });
    const rows = Array.from({ length: cells.length / width }, (_, y) =>
      String.fromCharCode(...letters.subarray(y * width, (y + 1) * width)),
    );
    this.drawn = { key, cells: cells.slice(), rows, fades };
    return rows;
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
    const cells = piece && withPiece && !result ? viewOfPiece(piece, piece.rotation, cellsOf(piece)).cells : [];
    const inPlay = cells.flatMap((cell) => (cell.opacity === 0 ? [] : [cell.x, cell.y, this.numberOf(cell)]));
    const { stats } = game;
    const { score = 0, lines = 0, pieces = 0, attack, team = null } = stats;
    this.statStyles ??= statStylesOf(stack);
    return {
      rules: { width, height, hiddenRows, fallsTowards, look },
      styles: this.styles,
      rows,
      ...(look === 'joined' && { joins: joinsOf(board, rows.length * width) }),
      piece: inPlay,
      score,
      lines,
      pieces,
      ...(attack !== undefined && { attack }),
      ...(result && { endedAt: state.frame }),
      ...(this.statStyles.lines && { caption: captionOf(stats, this.statStyles) }),
      team,
      fields: [...display.fields],
      ...((shown.length > 0 || this.last?.shown) && { shown }),
      marks: [...display.layers.values()].flat().slice(0, MOST_MARKS),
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
