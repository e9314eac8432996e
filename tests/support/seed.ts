const text = process.env.MINOSMITH_SEED || '20261225';
if (!/^\d{1,9}$/.test(text)) throw new Error(`MINOSMITH_SEED must be a number of 1 to 9 digits, not "${text}".`);

/** All that a test draws at random follows from this. fast-check is given it in setup.ts. */
export const SEED = Number(text);

/** Vitest calls this once a run. */
export function setup(): void {
  console.log(`Property tests use seed ${SEED}. Set MINOSMITH_SEED to try another.`);
}
