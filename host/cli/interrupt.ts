// Tidying up when a command is interrupted.
import { setTimeout as sleep } from 'node:timers/promises';
import { ENDING_SIGNALS } from '../tbp/process.ts';

/** For a last message to leave its socket. */
const FLUSH_MS = 200;

/** Runs `work` and then `tidy`. A signal such as Ctrl-C cuts the work short, and ends the process once it is tidy. */
export async function withTidying(work: () => Promise<void>, tidy: (interrupted: boolean) => Promise<void>) {
  let received: NodeJS.Signals | undefined;
  let onSignal = (_: NodeJS.Signals): void => {};
  const interruption = new Promise<void>((resolve) => {
    onSignal = (signal) => {
      received = signal;
      resolve();
    };
  });
  for (const signal of ENDING_SIGNALS) process.on(signal, onSignal);
  try {
    await Promise.race([work(), interruption]);
  } finally {
    await tidy(received !== undefined);
    if (received) await sleep(FLUSH_MS);
    for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
    if (received) process.kill(process.pid, received);
  }
}
