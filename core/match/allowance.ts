/** A budget that refills at a steady rate, up to `most`. */
export class Allowance {
  private left: number;
  private at: number | undefined;

  constructor(
    private readonly rate: number,
    private readonly most: number,
  ) {
    this.left = most;
  }

  /** False once more has been spent than there was. `now` is in the unit that `rate` is for. */
  spend(cost: number, now: number): boolean {
    this.left = Math.min(this.most, this.left + (now - (this.at ?? now)) * this.rate) - cost;
    this.at = now;
    return this.left >= 0;
  }
}
