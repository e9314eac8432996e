import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Library } from './library.ts';
import type { Work } from './work/work.ts';

export class Metrics {
  readonly registry = new Registry();
  readonly requests = new Histogram({
    name: 'minosmith_request_seconds',
    help: 'Time to answer a request.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [this.registry],
  });
  private readonly runs = new Counter({
    name: 'minosmith_runs_total',
    help: 'Runs that were verified and stored.',
    registers: [this.registry],
  });

  constructor({ waitingRuns, uploads }: Work, library: Library) {
    waitingRuns.onScore = () => this.runs.inc();
    collectDefaultMetrics({ register: this.registry });
    this.gauge('minosmith_verification_queue', 'Runs being checked or waiting.', () =>
      waitingRuns.payers().then(
        ({ length }) => length,
        () => Number.NaN,
      ),
    );
    this.gauge('minosmith_publishing_queue', 'Uploads being checked or waiting.', () => uploads.load);
    this.gauge('minosmith_plugins', 'Plugins on offer.', () => library.known.size);
  }

  gauge(name: string, help: string, read: () => number | Promise<number>): void {
    new Gauge({
      name,
      help,
      registers: [this.registry],
      async collect() {
        this.set(await read());
      },
    });
  }
}
