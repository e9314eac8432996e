import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Pool } from '../workers/pool.ts';
import type { Verifier } from '../workers/verifier.ts';
import type { Library } from './library.ts';

export class Metrics {
  readonly registry = new Registry();
  readonly requests = new Histogram({
    name: 'minosmith_request_seconds',
    help: 'Time to answer a request.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [this.registry],
  });
  readonly runs = new Counter({
    name: 'minosmith_runs_total',
    help: 'Runs that were verified and stored.',
    registers: [this.registry],
  });

  constructor(verifier: Verifier, checker: Pool, library: Library) {
    collectDefaultMetrics({ register: this.registry });
    this.gauge('minosmith_verification_queue', 'Runs being checked or waiting.', () => verifier.load());
    this.gauge('minosmith_publishing_queue', 'Uploads being checked or waiting.', () => checker.load);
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
