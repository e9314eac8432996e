const EVERY_MS = 200;
const CLEAR_LINE = '\r\u001b[K';

/** One line on standard error that counts up, for a terminal only, and only once a job proves long. */
export class Progress {
  private nextAt = performance.now() + 2 * EVERY_MS;
  private shown = false;

  constructor(
    private readonly total: number,
    private readonly unit: string,
  ) {}

  show(done: number): void {
    if (!process.stderr.isTTY || performance.now() < this.nextAt) return;
    this.nextAt = performance.now() + EVERY_MS;
    this.shown = true;
    process.stderr.write(
      `${CLEAR_LINE}${done} of ${this.total} ${this.unit} (${Math.floor((100 * done) / this.total)}%)`,
    );
  }

  clear(): void {
    if (this.shown) process.stderr.write(CLEAR_LINE);
  }
}
