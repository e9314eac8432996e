// Node sets aside 10 GB of addresses for each sandbox, and uses 16 MB of them. `ulimit -v` counts all 10.
import { existsSync, readFileSync } from 'node:fs';
import { Refusal } from '../../core/errors.ts';

const FLAG = '--disable-wasm-trap-handler';
const LIMITS = '/proc/self/limits';
/** To serve takes a sandbox each for a scan, a run and an upload. Node's own `fetch` takes as much as one. */
const LEAST_GB = { serve: 40, fetch: 11 };

/** Undefined where nothing limits them. */
export function addressLimit(): Refusal | undefined {
  if (!existsSync(LIMITS) || [...process.execArgv, process.env.NODE_OPTIONS].join().includes(FLAG)) return undefined;
  const bytes = /^Max address space +(\d+)/m.exec(readFileSync(LIMITS, 'utf8'))?.[1];
  if (bytes === undefined) return undefined;
  const gigabytes = Number((Number(bytes) / 2 ** 30).toFixed(1));
  return new Refusal(
    'address-space',
    { gigabytes },
    `Virtual memory is limited to ${gigabytes} GB (ulimit -v, or systemd's LimitAS), and Node reserves 10 GB of it ` +
      `for each game. Lift the limit, or set NODE_OPTIONS=${FLAG}.`,
  );
}

/** A server would otherwise start, and fail at each game. */
export function requireRoomToServe(): void {
  const limit = addressLimit();
  if (limit && Number(limit.values.gigabytes) < LEAST_GB.serve) throw limit;
  if (limit) console.error(limit.message);
}

/** `fetch` would otherwise end the process, past any `catch`. */
export function requireRoomToFetch(): void {
  const limit = addressLimit();
  if (limit && Number(limit.values.gigabytes) < LEAST_GB.fetch) throw limit;
}
