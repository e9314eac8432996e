// Where work waits before it is given to a thread. Each open game takes memory, so a person has few at once.
import { Busy } from './pool.ts';
import type { Payer } from './shares.ts';

const AT_ONCE = { topic: 1, person: 4, address: 32 };

/** How many wait or are at work: in all, of one address, and of one person. */
export type Counts = Record<'all' | 'address' | 'person', number>;

/** A full line still takes someone's first, or one person could keep all others out. */
export function checkRoom({ all, address, person }: Counts, most: number, purpose: string): void {
  if (all < most || address === 0 || (person === 0 && all < 2 * most)) return;
  throw new Busy(`The server is too busy to ${purpose} now. Try again in a moment.`);
}

export function countsOf(payers: readonly Payer[], { address, person }: Payer): Counts {
  return {
    all: payers.length,
    address: payers.filter((each) => each.address === address).length,
    person: payers.filter((each) => each.person === person).length,
  };
}

interface Place {
  payer: Payer;
  /** The groups that it counts in, each with the most that may be at work. */
  groups: [name: string, most: number][];
  begin: (() => void) | undefined;
}

export class Line {
  /** In the order that they came. */
  private readonly places = new Set<Place>();
  private readonly atWork = new Map<string, number>();

  get payers(): Payer[] {
    return [...this.places].map(({ payer }) => payer);
  }

  /** A person's work on one `topic` is done in the order that it came. */
  async take<T>(payer: Payer, topic: string, work: () => Promise<T>): Promise<T> {
    const groups: Place['groups'] = [
      [`topic ${payer.person} ${topic}`, AT_ONCE.topic],
      [`person ${payer.person}`, AT_ONCE.person],
      [`address ${payer.address}`, AT_ONCE.address],
    ];
    const place: Place = { payer, groups, begin: undefined };
    this.places.add(place);
    await new Promise<void>((begin) => {
      place.begin = begin;
      this.tryToBegin(place);
    });
    try {
      return await work();
    } finally {
      this.places.delete(place);
      this.count(place, -1);
      for (const next of this.places) this.tryToBegin(next);
    }
  }

  private tryToBegin(place: Place): void {
    const { begin, groups } = place;
    if (!begin || groups.some(([name, most]) => (this.atWork.get(name) ?? 0) >= most)) return;
    place.begin = undefined;
    this.count(place, 1);
    begin();
  }

  private count({ groups }: Place, change: number): void {
    for (const [name] of groups) {
      const count = (this.atWork.get(name) ?? 0) + change;
      if (count === 0) this.atWork.delete(name);
      else this.atWork.set(name, count);
    }
  }
}
