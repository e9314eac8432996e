// The catalogue's other orders. Their figures are read when they are asked for, and kept for a while.
import { createHash } from 'node:crypto';
import type { Offered } from '../../../core/api/browse.ts';
import type { Card, Sort } from '../../../core/api/catalogue.ts';
import type { Popularity } from '../../store/popularity.ts';
import { within } from '../within.ts';

/** Counting takes at most a fiftieth of the time. */
const REST = { leastMs: 10_000, times: 50 };
/** Past this the last figures serve, if there are any. */
const WAIT_MS = 300;

/** A mod that has no date yet came after the dates were read. */
const unread = ({ manifest }: Offered): number => (manifest.origin === 'published' ? Number.MAX_SAFE_INTEGER : 0);

/** The highest figure first. Equals stay in their usual order. */
export class Order {
  /** Equal in every process that has the same figures. */
  readonly tag: string;
  private readonly sorted = new WeakMap<readonly Offered[], Offered[]>();

  constructor(
    private readonly field: 'publishedAt' | 'players',
    private readonly figures: ReadonlyMap<string, number>,
  ) {
    this.tag = createHash('sha256')
      .update(JSON.stringify([...figures]))
      .digest('hex')
      .slice(0, 16);
  }

  sort(found: readonly Offered[]): Offered[] {
    const sorted =
      this.sorted.get(found) ??
      found
        .map((offered) => ({ offered, figure: this.figureOf(offered.manifest) ?? unread(offered) }))
        .sort((a, b) => b.figure - a.figure)
        .map(({ offered }) => offered);
    this.sorted.set(found, sorted);
    return sorted;
  }

  withFigure(card: Card): Card {
    return { ...card, [this.field]: this.figureOf(card) };
  }

  private figureOf({ id, origin }: Pick<Card, 'id' | 'origin'>): number | undefined {
    if (this.field === 'players') return this.figures.get(id) ?? 0;
    // A plugin of the host's may shadow a mod.
    return origin === 'published' ? this.figures.get(id) : undefined;
  }
}

interface Kept {
  order?: Order;
  isFresh?(): boolean;
  reading?: Promise<Order>;
}

export class Orders {
  private readonly kept: Record<Sort, Kept> = { newest: {}, played: {} };

  /** `revision` changes with the plugins on offer. */
  constructor(
    private readonly popularity: Popularity,
    private readonly revision: () => string,
    private readonly now: () => number,
  ) {}

  async of(sort: Sort): Promise<Order> {
    const kept = this.kept[sort];
    const { order } = kept;
    if (order && kept.isFresh?.()) return order;
    kept.reading ??= this.read(sort)
      .then((read) => Object.assign(kept, read).order)
      .finally(() => {
        kept.reading = undefined;
      });
    return order ? within(WAIT_MS, kept.reading).catch(() => order) : kept.reading;
  }

  private async read(sort: Sort): Promise<Required<Omit<Kept, 'reading'>>> {
    const { popularity, now } = this;
    const [began, revision] = [now(), this.revision()];
    if (sort === 'newest') {
      const order = new Order('publishedAt', await popularity.firstPublished());
      return { order, isFresh: () => this.revision() === revision };
    }
    const order = new Order('players', await popularity.players());
    const until = now() + Math.max(REST.leastMs, REST.times * (now() - began));
    return { order, isFresh: () => now() < until };
  }
}
