// A run's plugins go to a thread as one text, which is far cheaper to copy than their objects, and is read there once.

const MOST_CHARACTERS = 8 * 2 ** 20;

/** By a stack's hash. The one that was used longest ago goes first. */
export class SentStacks<T> {
  private readonly kept = new Map<string, { value: T; characters: number }>();
  private characters = 0;

  get(hash: string): T | undefined {
    const found = this.kept.get(hash);
    if (found && this.kept.delete(hash)) this.kept.set(hash, found);
    return found?.value;
  }

  keep(hash: string, value: T, characters: number): T {
    this.characters += characters - (this.kept.get(hash)?.characters ?? 0);
    this.kept.set(hash, { value, characters });
    for (const [oldest, each] of this.kept) {
      if (this.characters <= MOST_CHARACTERS) break;
      this.kept.delete(oldest);
      this.characters -= each.characters;
    }
    return value;
  }
}
