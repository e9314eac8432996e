// The moments that a timeline can return to at once, kept within a budget of memory.
import type { Cursor } from './log.ts';
import type { SavedSession } from './session.ts';
import { Weight } from './weight.ts';

/** The budget of a timeline that goes back. docs/architecture.md states it. */
export const SNAPSHOT_BYTES: number = 32 * 2 ** 20;

/** Within about this share of a game from the present, snapshots are kept closer together. */
const NEAR = 1 / 100;

export interface Snapshot extends Cursor {
  frame: number;
  /** It rises with every frame and every entry, so it orders the snapshots of one game. */
  work: number;
  session: SavedSession;
  followers: object[];
}

export class Snapshots {
  /** Earliest first. */
  private all: Snapshot[] = [];
  private readonly weight = new Weight();

  constructor(private readonly mostBytes: number) {}

  get bytes(): number {
    return this.weight.bytes;
  }

  /** The latest for which `fits` holds. It must hold for all before that one, too. */
  latest(fits: (snapshot: Snapshot) => boolean): Snapshot | undefined {
    return this.all[this.countFitting(fits) - 1];
  }

  /** Forgets all after the latest for which `fits` holds. */
  keep(fits: (snapshot: Snapshot) => boolean): void {
    for (const snapshot of this.all.splice(this.countFitting(fits))) this.weight.remove(snapshot);
  }

  /** `snapshot` is of the present. */
  add(snapshot: Snapshot): void {
    const place = this.countFitting(({ work }) => work < snapshot.work);
    this.all.splice(place, 0, snapshot);
    this.weight.add(snapshot);
    while (this.weight.bytes > this.mostBytes) this.weight.remove(this.all.splice(this.leastUseful(snapshot), 1)[0]);
  }

  private countFitting(fits: (snapshot: Snapshot) => boolean): number {
    let [low, high] = [0, this.all.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (fits(this.all[middle])) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The one that leaves the smallest gap, where a gap counts for more near the present. The two ends go last. */
  private leastUseful(present: Snapshot): number {
    const { all } = this;
    const near = NEAR * all[all.length - 1].work;
    let [index, least] = [0, Infinity];
    for (let i = 1; i < all.length - 1; i++) {
      const gap = all[i + 1].work - all[i - 1].work;
      const loss = gap * (1 + near / (gap + Math.abs(all[i].work - present.work)));
      if (loss < least) [index, least] = [i, loss];
    }
    return index;
  }
}
