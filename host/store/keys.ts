import { createHash, randomBytes } from 'node:crypto';
import type { Ranking } from '../../core/stack/manifest.ts';
import { rankValues } from '../../core/stack/ranking.ts';

export function newId(): string {
  return randomBytes(12).toString('hex');
}

/** Secrets are long and random, so a quick hash protects them as well as a slow one. */
export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** What a room knows a player by. */
export function accountKey(player: string): string {
  return digest(`account ${player}`);
}

/** Sixteen hex digits that sort as the numbers do. */
export function ordered(value: number): string {
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, value + 0);
  const bits = view.getBigUint64(0);
  return BigInt.asUintN(64, value < 0 ? ~bits : bits | (1n << 63n))
    .toString(16)
    .padStart(16, '0');
}

/** One text that sorts best first under any ranking, so that one index serves every board. Ties go to the earlier. */
export function sortKey(ranking: Ranking, stats: Record<string, number>, at: number, id: string): string {
  return [...rankValues(ranking, stats), at].map(ordered).join('') + id.slice(0, 8);
}
