import { Refusal } from '../../../core/errors.ts';

/** How often a person may do something. It goes by all their keys, so neither a new connection nor a new tab starts afresh. */
export class Turns {
  /** By key, when all their turns will be back. */
  private readonly restedAt = new Map<string, number>();

  constructor(
    private readonly what: string,
    private readonly atOnce: number,
    private readonly everyMs: number,
  ) {}

  /** Throws a `Refusal`, which costs no turn. */
  take(keys: string[], now: number): void {
    const { restedAt, what, atOnce, everyMs } = this;
    for (const [key, at] of restedAt) if (at <= now) restedAt.delete(key);
    const next = Math.max(now, ...keys.map((key) => restedAt.get(key) ?? now)) + everyMs;
    const seconds = Math.ceil((next - now - atOnce * everyMs) / 1000);
    if (seconds > 0) throw new Refusal('too-often', { what, seconds }, `Too many ${what}. Try again in ${seconds} s.`);
    for (const key of keys) restedAt.set(key, next);
  }
}
