// Method calls on an object that lives in a worker.
import type { View } from '../../core/engine/view.ts';
import { isExpected, messageOf, Refusal } from '../../core/errors.ts';
import type { Sandbox } from '../../core/sandbox/machine.ts';
import { deltaOf, hasView } from './deltas.ts';

type Request = { sandbox: Sandbox } | { method: string; args: unknown[] };
type Reply = { value: unknown } | { error: string; expected: boolean };
type Method = (...args: never[]) => unknown;

/** Fuel stops a runaway long before this. */
const WATCHDOG_SECONDS = 15;

/** The worker's side. Replies leave in the order of the calls. */
export function answerCalls(create: (sandbox: Sandbox) => object): void {
  let target: Record<string, (...args: unknown[]) => unknown>;
  let sent: View | undefined;
  self.onmessage = ({ data }: MessageEvent<Request>) => {
    if ('sandbox' in data) {
      target = create(data.sandbox) as typeof target;
      return;
    }
    try {
      const value = target[data.method](...data.args);
      const slim = hasView(value) ? { ...value, view: deltaOf(sent, value.view) } : value;
      self.postMessage({ value: slim } satisfies Reply);
      if (hasView(value)) sent = value.view;
    } catch (error) {
      if (!isExpected(error)) console.error(error);
      self.postMessage({ error: messageOf(error), expected: isExpected(error) } satisfies Reply);
    }
  };
}

/** The page's side. A worker that stops answering is ended, and the next call starts a new one. */
export class Remote<T extends Record<keyof T, Method>> {
  private worker: Worker | undefined;
  private waiting: { resolve(value: never): void; reject(error: Error): void }[] = [];
  private view: View | undefined;
  private watchdog: ReturnType<typeof setInterval> | undefined;
  /** Counted and not timed, so that a computer's sleep does not add to it. */
  private silentSeconds = 0;

  constructor(
    private readonly url: string,
    private readonly sandbox: Sandbox,
  ) {}

  call<K extends keyof T & string>(method: K, ...args: Parameters<T[K]>): Promise<ReturnType<T[K]>> {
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
    const worker = new Worker(this.url, { type: 'module' });
    worker.postMessage({ sandbox: this.sandbox } satisfies Request);
    worker.onerror = () => this.close('The game could not be started. Check your connection and reload the page.');
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      const call = this.waiting.shift();
      this.silentSeconds = 0;
      if ('error' in data)
        return call?.reject(data.expected ? new Refusal('unknown', {}, data.error) : new Error(data.error));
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
