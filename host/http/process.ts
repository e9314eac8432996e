// What a server and a worker have in common as processes.
import { type Logger, pino } from 'pino';

const LAST_MS = 8000;

export function openLog(level: string): Logger {
  // Logs on a full disk are dropped, and the site stays readable.
  process.stderr.on('error', () => {});
  return pino({ level }, process.stderr);
}

/** Resolves at the first request to stop. A connection to a server that is away cannot delay the exit for long. */
export async function stopSignal(): Promise<string> {
  const signal = await new Promise<string>((resolve) => {
    for (const each of ['SIGINT', 'SIGTERM']) process.on(each, resolve);
  });
  setTimeout(() => process.exit(), LAST_MS).unref();
  return signal;
}
