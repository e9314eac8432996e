// The page's side of a call to the game worker.
import type { View } from '../../core/engine/view.ts';
import { errorFromData } from '../../core/errors.ts';
import type { Sandbox } from '../../core/sandbox/machine.ts';
import { fileAt } from './built-in.ts';
import { applyDelta, hasView } from './deltas.ts';
import { lookForUpgrade } from './upgrade.ts';
import type { Reply, Request } from './worker/answer.ts';
import type { GameWorker } from './worker/worker.ts';

/** Fuel stops a runaway long before this. */
const WATCHDOG_SECONDS = 15;
/** Chromium can leave a worker loading for ever, if the service worker is replaced meanwhile. */
const LOADING_SECONDS = 2;
const CLOSED = 'This game has been closed.';

export function newWorker(): Worker {
  return new Worker(fileAt('game.worker.js'), { type: 'module' });
}

/** A worker that stops answering is ended, and the next call starts a new one. */
export class WorkerClient {
  /** One that is slow to load gets a rival, and the first to answer is kept. */
  private workers: Worker[] = [];
  /** What a rival must be told, until one has loaded. */
  private told: Request[] | undefined;
  private waiting: { resolve(value: never): void; reject(error: Error): void }[] = [];
  private view: View | undefined;
  private watchdog: ReturnType<typeof setInterval> | undefined;
  /** Counted and not timed, so that a computer's sleep does not add to it. */
  private silentSeconds = 0;
  private isRetired = false;

  /** `early` is a worker that has been told nothing yet. */
  constructor(
    private readonly sandbox: Sandbox,
    private early?: Worker,
  ) {}

  call<K extends keyof GameWorker>(
    method: K,
    ...args: Parameters<GameWorker[K]>
  ): Promise<Awaited<ReturnType<GameWorker[K]>>> {
    return new Promise((resolve, reject) => {
      if (this.isRetired) throw new Error(CLOSED);
      if (this.workers.length === 0) this.start();
      for (const worker of this.workers) worker.postMessage({ method, args } satisfies Request);
      this.told?.push({ method, args });
      if (this.waiting.push({ resolve, reject }) === 1) this.silentSeconds = 0;
    });
  }

  /** As `close`, but no later call starts another worker, which nobody would end. */
  retire(): void {
    this.isRetired = true;
    this.close();
  }

  close(reason = CLOSED): void {
    for (const worker of this.workers.splice(0)) worker.terminate();
    this.early?.terminate();
    this.early = undefined;
    clearInterval(this.watchdog);
    for (const { reject } of this.waiting.splice(0)) reject(new Error(reason));
  }

  private start(): void {
    // A worker says nothing unasked, as a page from before an upgrade would take that for a reply.
    this.told = [{ sandbox: this.sandbox }, { method: 'hello', args: [] }];
    this.spawn(this.told);
    this.watchdog = setInterval(() => {
      if (this.waiting.length === 0) return;
      if (++this.silentSeconds > WATCHDOG_SECONDS) this.close('The game stopped answering, and was ended.');
      else if (this.told && this.silentSeconds === LOADING_SECONDS) this.spawn(this.told);
    }, 1000);
  }

  private spawn(told: Request[]): void {
    const worker = this.early ?? newWorker();
    this.early = undefined;
    this.workers.push(worker);
    for (const request of told) worker.postMessage(request);
    worker.onerror = () => {
      this.close('The game could not be started. Check your connection and reload the page.');
      void lookForUpgrade();
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (!this.workers.includes(worker)) return;
      this.silentSeconds = 0;
      if (this.told) this.keep(worker);
      else this.hear(data);
    };
  }

  private keep(loaded: Worker): void {
    for (const worker of this.workers) if (worker !== loaded) worker.terminate();
    this.workers = [loaded];
    this.told = undefined;
  }

  private hear(reply: Reply): void {
    const call = this.waiting.shift();
    if ('error' in reply) call?.reject(errorFromData(reply.error));
    else {
      if (hasView(reply.value)) this.view = reply.value.view = applyDelta(this.view, reply.value.view);
      call?.resolve(reply.value as never);
    }
  }
}
