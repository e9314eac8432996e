// The page's side of a call to the game worker.
import type { View } from '../../core/engine/view.ts';
import { errorFromData } from '../../core/errors.ts';
import type { Sandbox } from '../../core/sandbox/machine.ts';
import { hasView } from './deltas.ts';
import type { Reply, Request } from './worker/answer.ts';
import type { GameWorker } from './worker/worker.ts';

/** Fuel stops a runaway long before this. */
const WATCHDOG_SECONDS = 15;

/** A worker that stops answering is ended, and the next call starts a new one. */
export class WorkerClient {
  private worker: Worker | undefined;
  private waiting: { resolve(value: never): void; reject(error: Error): void }[] = [];
  private view: View | undefined;
  private watchdog: ReturnType<typeof setInterval> | undefined;
  /** Counted and not timed, so that a computer's sleep does not add to it. */
  private silentSeconds = 0;

  constructor(private readonly sandbox: Sandbox) {}

  call<K extends keyof GameWorker>(
    method: K,
    ...args: Parameters<GameWorker[K]>
  ): Promise<Awaited<ReturnType<GameWorker[K]>>> {
    return new Promise((resolve, reject) => {
      this.worker ??= this.spawn();
      this.worker.postMessage({ method, args } satisfies Request);
      if (this.waiting.push({ resolve, reject }) === 1) this.silentSeconds = 0;
    });
  }

  close(reason = 'This game has been closed.'): void {
    this.worker?.terminate();
    this.worker = undefined;
    clearInterval(this.watchdog);
    for (const { reject } of this.waiting.splice(0)) reject(new Error(reason));
  }

  private spawn(): Worker {
    const worker = new Worker('game.worker.js', { type: 'module' });
    worker.postMessage({ sandbox: this.sandbox } satisfies Request);
    worker.onerror = () => this.close('The game could not be started. Check your connection and reload the page.');
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      const call = this.waiting.shift();
      this.silentSeconds = 0;
      if ('error' in data) return call?.reject(errorFromData(data.error));
      if (hasView(data.value)) this.view = data.value.view = { ...this.view, ...data.value.view };
      call?.resolve(data.value as never);
    };
    this.watchdog = setInterval(() => {
      if (this.waiting.length > 0 && ++this.silentSeconds > WATCHDOG_SECONDS)
        this.close('The game stopped answering, and was ended.');
    }, 1000);
    return worker;
  }
}
