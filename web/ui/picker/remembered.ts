// The variants that a player has starred or played lately, kept in the browser.
import { has, StoredItems, storageRoot } from '../scores/stored.ts';

const MOST_RECENT = 8;

class VariantList {
  private readonly items: StoredItems<{ variant: string; at: number }>;

  constructor(
    name: string,
    private readonly most = Infinity,
  ) {
    this.items = new StoredItems(`minosmith.${name}${storageRoot()}:`, (value) =>
      has(value, { variant: 'string', at: 'number' }),
    );
  }

  /** The latest first. */
  all(): string[] {
    return this.items
      .all()
      .sort((a, b) => b.at - a.at)
      .map(({ variant }) => variant);
  }

  add(variant: string): void {
    this.items.put(variant, { variant, at: Date.now() });
    for (const old of this.all().slice(this.most)) this.remove(old);
  }

  remove(variant: string): void {
    this.items.remove(variant);
  }
}

export const recentVariants = (): VariantList => new VariantList('recent', MOST_RECENT);
export const starredVariants = (): VariantList => new VariantList('starred');
