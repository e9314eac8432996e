// Short-lived light on the board: a drop's trail, a lock's flash, and sparks from a clear.
import type { Effect } from '../../core/engine/effects.ts';
import { fillCells, type Layout } from './board.ts';

interface Spark {
  born: number;
  life: number;
  color: string;
  alpha: number;
  /** In cells, at an age from 0 to 1. */
  place(age: number): [x: number, y: number, width: number, height: number];
}

const MOST = 600;
const WHITE_HOT = '#fff1d6';
const EMBER = '#ffb347';

export class Sparks {
  /** The rows that the last `draw` touched. */
  readonly rows = new Set<number>();
  private sparks: Spark[] = [];

  get alive(): boolean {
    return this.sparks.length > 0;
  }

  add(effect: Effect, now: number): void {
    const add = (life: number, color: string, alpha: number, place: Spark['place']): void => {
      if (this.sparks.length < MOST) this.sparks.push({ born: now, life, color, alpha, place });
    };
    const scatter = (x: number, y: number, color: string, force: number): void => {
      const [dx, dy] = [(Math.random() - 0.5) * 2 * force, (0.4 + Math.random()) * force];
      add(520, color, 1, (age) => [x + 0.4 + dx * age, y + 0.4 + dy * age - 2 * age * age, 0.16, 0.16]);
    };
    if (effect.type === 'hardDrop') {
      const tops = new Map<number, number>();
      for (const [x, y] of effect.cells) tops.set(x, Math.max(y, tops.get(x) ?? 0));
      for (const [x, y] of tops) add(170, effect.color, 0.2, (age) => [x, y + 1, 1, effect.rows * (1 - age)]);
    } else if (effect.type === 'lock') {
      for (const [x, y] of effect.cells) {
        add(130, WHITE_HOT, 0.4, () => [x, y, 1, 1]);
        if (effect.spin !== 'none') scatter(x, y, WHITE_HOT, 3);
      }
    } else if (effect.type === 'score') {
      const force = 1.5 + Math.min(3, effect.chain + effect.labels.length);
      for (const { x, y } of effect.removed) add(240, WHITE_HOT, 0.75, (age) => [x, y + age / 2, 1, 1 - age]);
      for (const { x, y, color } of effect.removed) scatter(x, y, Math.random() < 0.5 ? EMBER : color, force);
    }
  }

  draw(layout: Layout, now: number): void {
    const { context } = layout;
    this.rows.clear();
    this.sparks = this.sparks.filter(({ born, life }) => now - born < life);
    for (const { born, life, color, alpha, place } of this.sparks) {
      const age = (now - born) / life;
      context.fillStyle = color;
      context.globalAlpha = alpha * (1 - age);
      const [x, y, width, height] = place(age);
      fillCells(layout, x, y, width, height);
      // With a margin for the rounding to pixels.
      const margin = 1 / layout.size;
      for (let row = Math.floor(y - margin); row < y + height + margin; row++) this.rows.add(row);
    }
    context.globalAlpha = 1;
  }
}
