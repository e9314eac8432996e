// A board as others see it: small to send, and drawn without running its game.

import type { Board } from '../engine/board.ts';
import type { Style } from '../engine/cells.ts';
import { cellsOf } from '../engine/pieces.ts';
import { DEFAULT_RULES } from '../engine/rules.ts';
import type { Result } from '../engine/state.ts';
import { type View, viewOfPiece } from '../engine/view.ts';
import type { Rules } from '../plugin-api.ts';
import { formatStat, labelOfStat, type StatStyles, statStylesOf, visibleStats } from '../stack/stats.ts';
import type { Session } from '../timeline/session.ts';

export interface Sketch {
  rules: Pick<Rules, 'width' | 'height' | 'hiddenRows' | 'fallsTowards' | 'look'>;
  styles: Style[];
  /** From the floor up, a character a cell: "0" is empty, "1" the first of `styles`, and so on through Unicode. */
  rows: string[];
  /** For each cell of the piece in play: x, y and its style's number. */
  piece: number[];
  score: number;
  lines: number;
  /** To show in place of the lines, in a game that renames or hides them. */
  caption?: string;
  team: number | null;
  fields: View['fields'];
  marks: View['marks'];
  result: Result | null;
}

/** The parts that differ. A number in `rows` stands for that row of the sketch before. */
export type SketchChange = Partial<Omit<Sketch, 'rows'>> & { rows?: (string | number)[] };

const ZERO = 48;
/** A plugin may invent colours and marks without end, and every member would be sent them. */
const MOST_STYLES = 200;
const MOST_MARKS = 400;

function captionOf(stats: Record<string, number>, styles: StatStyles): string {
  const [name] = visibleStats(['lines', 'score'], styles);
  return name ? `${labelOfStat(name, styles)} ${formatStat(name, stats[name] ?? 0, styles)}` : '';
}

/** Follows one board. */
export class Sketcher {
  /** What the changes so far add up to. */
  last: Sketch | undefined;
  private readonly numbers = new Map<string, number>();
  private styles: Style[] = [];
  private drawn: { key: string; cells: Uint16Array; rows: string[] } | undefined;
  private statStyles: StatStyles | undefined;
  private readonly sent = new Map<string, string>();

  /** 0 if nothing has changed since the last call. */
  change(session: Session, result: Result | null = session.result): SketchChange | 0 {
    const { last } = this;
    const before = last?.rows ?? [];
    this.last = this.sketch(session, result);
    const changed = Object.entries(this.last).filter(([part, value]) => {
      if (value === last?.[part as keyof Sketch]) return false;
      const json = JSON.stringify(value);
      return this.sent.get(part) !== json && this.sent.set(part, json);
    });
    if (changed.length === 0) return 0;
    const change: SketchChange = Object.fromEntries(changed);
    if (change.rows) change.rows = this.last.rows.map((row) => (before.includes(row) ? before.indexOf(row) : row));
    return change;
  }

  private numberOf({ color, edgeColor, glyph }: Style): number {
    const key = `${color} ${edgeColor} ${glyph}`;
    if (!this.numbers.has(key) && this.styles.length < MOST_STYLES) {
      this.styles = [...this.styles, { color, edgeColor, glyph }];
      this.numbers.set(key, this.styles.length);
    }
    return this.numbers.get(key) ?? MOST_STYLES;
  }

  /** The same array as last time if the board is the same, as it mostly is. */
  private rowsOf(board: Board): string[] {
    const { width, palette } = board;
    const cells = board.styles.subarray(0, board.stackHeight() * width);
    const key = `${width} ${palette.epoch} ${cells.length}`;
    const { drawn } = this;
    if (drawn?.key === key && cells.every((style, index) => style === drawn.cells[index])) return drawn.rows;
    const codes = new Map([[0, ZERO]]);
    for (const style of cells) if (!codes.has(style)) codes.set(style, ZERO + this.numberOf(palette.get(style)));
    const rows = Array.from({ length: cells.length / width }, (_, y) =>
      String.fromCharCode(...cells.subarray(y * width, (y + 1) * width).map((style) => codes.get(style) ?? ZERO)),
    );
    this.drawn = { key, cells: cells.slice(), rows };
    return rows;
  }

  private sketch({ state, game, stack }: Session, result: Result | null): Sketch {
    if (this.styles.length === MOST_STYLES) {
      this.styles = [];
      this.numbers.clear();
      this.drawn = undefined;
    }
    const { board, display, piece } = state;
    const { width, height, hiddenRows, fallsTowards, look } = state.rules;
    const rows = this.rowsOf(board);
    const cells = piece && !result ? viewOfPiece(piece, piece.rotation, cellsOf(piece)).cells : [];
    const inPlay = cells.flatMap((cell) => [cell.x, cell.y, this.numberOf(cell)]);
    const { stats } = game;
    const { score = 0, lines = 0, team = null } = stats;
    this.statStyles ??= statStylesOf(stack);
    return {
      rules: { width, height, hiddenRows, fallsTowards, look },
      styles: this.styles,
      rows,
      piece: inPlay,
      score,
      lines,
      ...(this.statStyles.lines && { caption: captionOf(stats, this.statStyles) }),
      team,
      fields: [...display.fields],
      marks: [...display.layers.values()].flat().slice(0, MOST_MARKS),
      result: result && { outcome: result.outcome, reason: result.reason },
    };
  }
}

/** A board's first change holds every part. */
export function applyChange(before: Sketch | undefined, change: SketchChange): Sketch {
  const rows = change.rows?.map((row) => (typeof row === 'string' ? row : (before?.rows[row] ?? '')));
  return { ...before, ...change, rows: rows ?? before?.rows } as Sketch;
}

export function viewOfSketch({ rules, styles, rows, piece, score, lines, fields, marks, result }: Sketch): View {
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
    groups: blank,
    written: blank,
    piece: inPlay.length > 0 ? { id: '', rotation: 0, cells: inPlay } : null,
    ghost: [],
    queue: [],
    held: null,
    holdUsed: false,
    stats: { score, lines },
    fields,
    marks,
    layers: [],
    music: null,
    actions: {},
    menu: null,
    menuFrames: null,
    result,
  };
}
