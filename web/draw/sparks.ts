// Short-lived light over the board: a drop's trail, a lock's flash, sparks from a clear, and a plugin's own.
// It has a canvas of its own, so that the cells under it need not be drawn again.
import type { Effect } from '../../core/engine/effects.ts';
import type { Layout } from './layout.ts';
import { sizeCanvas } from './piece.tsx';

/** Rectangles that fade together. */
interface Glow {
  born: number;
  life: number;
  alpha: number;
  /** In the board's own cells, at an age from 0 to 1. */
  draw(context: CanvasRenderingContext2D, age: number): void;
}

interface Place {
  x: number;
  y: number;
}

const MOST_GLOWS = 40;
const MOST_SPARKS = 200;
const SPARKS_IN_BURST = 18;
const MOST_FLASHES_A_SECOND = 3;
const SPARK_SIZE = 0.16;
const WHITE_HOT = '#fff1d6';
const EMBER = '#ffb347';

/** Cells that follow each other along a row become one. */
function runsOf(cells: readonly Place[]): (Place & { length: number })[] {
  const runs: (Place & { length: number })[] = [];
  for (const { x, y } of cells) {
    const last = runs.at(-1);
    if (last?.y === y && last.x + last.length === x) last.length++;
    else runs.push({ x, y, length: 1 });
  }
  return runs;
}

export class Sparks {
  private glows: Glow[] = [];
  /** When the latest flashes began. */
  private flashes: number[] = [];
  private drawn: { layout: Layout; context: CanvasRenderingContext2D } | undefined;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  add(effect: Effect, now: number): void {
    if (effect.type === 'hardDrop') {
      const tops = new Map<number, number>();
      for (const [x, y] of effect.cells) tops.set(x, Math.max(y, tops.get(x) ?? 0));
      this.glow(now, 170, 0.2, (context, age) => {
        context.fillStyle = effect.color;
        tops.forEach((y, x) => void context.fillRect(x, y + 1, 1, effect.rows * (1 - age)));
      });
    } else if (effect.type === 'lock') {
      this.glow(now, 130, 0.4, (context) => {
        context.fillStyle = WHITE_HOT;
        for (const cell of effect.cells) context.fillRect(cell[0], cell[1], 1, 1);
      });
      if (effect.spin === 'none') return;
      const cells = effect.cells.map(([x, y]) => ({ x, y, color: WHITE_HOT }));
      this.scatter(now, cells, 3);
    } else if (effect.type === 'score' && effect.removed.length > 0) {
      const runs = runsOf(effect.removed);
      this.glow(now, 240, 0.75, (context, age) => {
        context.fillStyle = WHITE_HOT;
        for (const { x, y, length } of runs) context.fillRect(x, y + age / 2, length, 1 - age);
      });
      this.scatter(now, effect.removed, 1.5 + Math.min(3, effect.chain + effect.labels.length));
    } else if (effect.type === 'burst') {
      const spark = { x: effect.at[0] - 0.5, y: effect.at[1] - 0.5, color: effect.color };
      this.scatter(now, Array(SPARKS_IN_BURST).fill(spark), 2, effect.color, -0.4);
    } else if (effect.type === 'flash') this.flash(now, effect.color);
  }

  draw(layout: Layout, now: number): void {
    if (this.drawn?.layout !== layout) {
      this.drawn = { layout, context: sizeCanvas(this.canvas, layout.width, layout.height) };
    }
    if (this.glows.length === 0) return;
    const { context } = this.drawn;
    context.setTransform(...layout.matrix);
    context.clearRect(0, 0, layout.shape.width, layout.rows);
    this.glows = this.glows.filter(({ born, life }) => now - born < life);
    for (const { born, life, alpha, draw } of this.glows) {
      const age = (now - born) / life;
      context.globalAlpha = alpha * (1 - age);
      draw(context, age);
    }
    context.resetTransform();
  }

  private glow(born: number, life: number, alpha: number, draw: Glow['draw']): void {
    if (this.glows.length < MOST_GLOWS) this.glows.push({ born, life, alpha, draw });
  }

  private flash(now: number, color: string): void {
    this.flashes = this.flashes.filter((born) => now - born <= 1000);
    if (this.flashes.length === MOST_FLASHES_A_SECOND || this.flashes.includes(now)) return;
    this.flashes.push(now);
    this.glow(now, 220, 0.5, (context) => {
      context.fillStyle = color;
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    });
  }

  /** Half of the sparks have their cell's colour, and half have `other`. `lift` is the least speed upwards. */
  private scatter(
    now: number,
    cells: readonly (Place & { color: string })[],
    force: number,
    other = EMBER,
    lift = 0.4,
  ): void {
    const share = MOST_SPARKS / cells.length;
    const sparks = cells
      .filter(() => Math.random() < share)
      .map(({ x, y, color }) => ({
        x: x + 0.4,
        y: y + 0.4,
        dx: (Math.random() - 0.5) * 2 * force,
        dy: (lift + Math.random() * (1.4 - lift)) * force,
        color: Math.random() < 0.5 ? other : color,
      }));
    this.glow(now, 520, 1, (context, age) => {
      for (const { x, y, dx, dy, color } of sparks) {
        context.fillStyle = color;
        context.fillRect(x + dx * age, y + dy * age - 2 * age * age, SPARK_SIZE, SPARK_SIZE);
      }
    });
  }
}
