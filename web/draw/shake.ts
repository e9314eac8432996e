// Shakes a board by moving its canvases, so that nothing is drawn again.

const MOST_CELLS = 1;
const LIFE_MS = 320;

export class Shake {
  private cells = 0;
  private born = 0;

  constructor(private readonly elements: readonly HTMLElement[]) {
    this.move('');
  }

  add(cells: number, now: number): void {
    this.cells = Math.max(this.leftAt(now), Math.min(MOST_CELLS, cells));
    this.born = now;
  }

  /** `cell` is in CSS pixels. */
  show(cell: number, now: number): void {
    if (this.cells === 0) return;
    const reach = this.leftAt(now) * cell;
    this.move(reach > 0 ? `${reach * Math.sin(now / 13)}px ${0.6 * reach * Math.cos(now / 17)}px` : '');
    if (reach === 0) this.cells = 0;
  }

  private leftAt(now: number): number {
    return this.cells * Math.max(0, 1 - (now - this.born) / LIFE_MS) ** 2;
  }

  private move(offset: string): void {
    for (const { style } of this.elements) style.translate = offset;
  }
}
