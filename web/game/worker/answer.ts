// The worker's side of a call from the page.
import type { View } from '../../../core/engine/view.ts';
import { type ErrorData, errorToData, isExpected } from '../../../core/errors.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import { deltaOf, hasView } from '../deltas.ts';
import type { GameWorker } from './worker.ts';

type Call = { method: keyof GameWorker; args: unknown[] };
/** The first message gives the sandbox. */
export type Request = { sandbox: Sandbox } | Call;
export type Reply = { value: unknown } | { error: ErrorData };

/** Calls run, and their replies leave, in the order that they came. */
export function answerCalls(create: (sandbox: Sandbox) => GameWorker): void {
  const port = self;
  let worker: GameWorker;
  let sent: View | undefined;
  /** The first of them is being answered. */
  const calls: Call[] = [];
  const reply = (value: unknown): void => {
    port.postMessage({ value: hasView(value) ? { ...value, view: deltaOf(sent, value.view) } : value } satisfies Reply);
    if (hasView(value)) sent = value.view;
  };
  // A frame's calls wait for nothing, and so are answered within their own message.
  const answerAll = async (): Promise<void> => {
    for (; calls.length > 0; calls.shift()) {
      try {
        const value: unknown = Reflect.apply(worker[calls[0].method], worker, calls[0].args);
        reply(value instanceof Promise ? await value : value);
      } catch (error) {
        if (!isExpected(error)) console.error(error);
        port.postMessage({ error: errorToData(error) } satisfies Reply);
      }
    }
  };
  port.onmessage = ({ data }: MessageEvent<Request>) => {
    if ('sandbox' in data) worker = create(data.sandbox);
    else if (calls.push(data) === 1) void answerAll();
  };
}
