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
  let turn = Promise.resolve();
  const answer = async ({ method, args }: Call): Promise<void> => {
    try {
      const value: unknown = await Reflect.apply(worker[method], worker, args);
      const slim = hasView(value) ? { ...value, view: deltaOf(sent, value.view) } : value;
      port.postMessage({ value: slim } satisfies Reply);
      if (hasView(value)) sent = value.view;
    } catch (error) {
      if (!isExpected(error)) console.error(error);
      port.postMessage({ error: errorToData(error) } satisfies Reply);
    }
  };
  port.onmessage = ({ data }: MessageEvent<Request>) => {
    if ('sandbox' in data) worker = create(data.sandbox);
    else turn = turn.then(() => answer(data));
  };
}
