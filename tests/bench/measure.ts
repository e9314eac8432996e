export function median(values: number[]): number {
  return percentile(values, 50);
}

export function percentile(values: number[], percent: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.round(((sorted.length - 1) * percent) / 100)];
}

export function collectGarbage(): void {
  globalThis.gc();
}

/** In milliseconds. */
export function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const round = (value: number) =>
  Math.abs(value) >= 100 ? Math.round(value).toLocaleString('en') : value.toPrecision(3);

/** Prints a median with its spread, and whether it meets its target. */
export function report(
  name: string,
  samples: number[],
  unit: string,
  target: { atMost?: number; atLeast?: number } = {},
) {
  const value = median(samples);
  const spread =
    samples.length > 1
      ? ` (${round(Math.min(...samples))} to ${round(Math.max(...samples))}, n=${samples.length})`
      : '';
  const { atMost = Infinity, atLeast = -Infinity } = target;
  const goal = 'atMost' in target ? `at most ${atMost}` : `at least ${atLeast}`;
  const verdict =
    Object.keys(target).length === 0
      ? ''
      : `; target ${goal}: ${value <= atMost && value >= atLeast ? 'met' : 'MISSED'}`;
  console.log(`  ${name}: ${round(value)} ${unit}${spread}${verdict}`);
}
