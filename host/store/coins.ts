// What a run earns.

const MS_A_COIN = 2000;

export interface Earning {
  lines: number;
  durationMs: number;
  issuedAt: number;
  now: number;
}

/**
 * A coin a line, and at most one for every two seconds played. Each moment of real time pays once,
 * so games played side by side earn what one would.
 */
export function pay({ lines, durationMs, issuedAt, now }: Earning, paidUntil: number) {
  const start = Math.max(paidUntil, issuedAt);
  const paidMs = Math.max(0, Math.min(durationMs, now - start));
  const coins = paidMs === 0 ? 0 : Math.floor(Math.min((lines * paidMs) / durationMs, paidMs / MS_A_COIN));
  return coins > 0 ? { coins, paidUntil: start + paidMs } : { coins: 0, paidUntil };
}
