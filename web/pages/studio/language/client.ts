// The page's side of the type checker. Nothing waits for it, and whatever goes wrong there is only a missing answer.
import type { Answers, Project, Reply } from './messages.ts';

/** A type can be written that takes for ever to check. The first answer also has to be downloaded. */
const PATIENCE_MS = { first: 180_000, later: 30_000 };
const RETRY_MS = 10_000;

export class LanguageClient {
  private worker: Worker | undefined;
  private waiting: ((value: undefined) => void)[] = [];
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  private patience = PATIENCE_MS.first;
  private retryAt = 0;

  /** The first question starts the worker, as does one that comes a while after it has failed. */
  ask<K extends keyof Answers>(
    project: Project,
    method: K,
    ...args: Parameters<Answers[K]>
  ): Promise<ReturnType<Answers[K]> | undefined> {
    return new Promise((resolve) => {
      if (performance.now() < this.retryAt) return resolve(undefined);
      this.worker ??= this.start();
      this.worker.postMessage({ method, project, args });
      if (this.waiting.push(resolve) === 1) this.watch();
    });
  }

  /** True once it has answered, so that the next answer will not be long. */
  get isReady(): boolean {
    return this.patience === PATIENCE_MS.later;
  }

  private start(): Worker {
    const worker = new Worker('studio.worker.js', { type: 'module' });
    worker.onerror = (event) => {
      event.preventDefault();
      this.fail();
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ('error' in data && !this.isReady) return this.fail();
      this.patience = PATIENCE_MS.later;
      this.waiting.shift()?.('value' in data ? (data.value as never) : undefined);
      this.watch();
    };
    return worker;
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    if (this.waiting.length > 0) this.watchdog = setTimeout(() => this.fail(), this.patience);
  }

  private fail(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.patience = PATIENCE_MS.first;
    this.retryAt = performance.now() + RETRY_MS;
    for (const resolve of this.waiting.splice(0)) resolve(undefined);
    this.watch();
  }
}
