// All the work that a site does for strangers outside rooms, put together.
import type { Logger } from 'pino';
import type { Store } from '../../store/store.ts';
import type { Threads } from '../../workers/threads.ts';
import type { Verifier } from '../../workers/verifier.ts';
import { Carrier } from '../carry/carrier.ts';
import { Days } from '../daily/days.ts';
import type { Library } from '../library.ts';
import type { Settings } from '../site.ts';
import { HiddenMods } from './hidden.ts';
import { Ledger } from './ledger.ts';
import { Measures } from './measures.ts';
import { Pictures } from './pictures.ts';
import { WaitingRuns } from './runs.ts';
import { Uploads } from './uploads.ts';

export interface Work {
  hidden: HiddenMods;
  ledger: Ledger;
  measures: Measures;
  pictures: Pictures;
  uploads: Uploads;
  waitingRuns: WaitingRuns;
  carrier: Carrier;
  days: Days;
}

interface Parts {
  settings: Settings;
  log: Logger;
  now(): number;
  store: Store;
  library: Library;
  threads: Threads;
  verifier: Verifier;
}

export function createWork(given: Parts): Work {
  const { settings, now, store, library } = given;
  const [hidden, ledger] = [new HiddenMods(store, library), new Ledger(store, now)];
  const parts = { ...given, hidden, ledger };
  const carrier = new Carrier(parts);
  const measures = new Measures(parts, settings.heaviest);
  return {
    hidden,
    ledger,
    carrier,
    measures,
    days: new Days({ ...parts, measures }),
    pictures: new Pictures(parts),
    uploads: new Uploads(parts, settings.checkSeconds),
    waitingRuns: new WaitingRuns({ ...parts, carrier }),
  };
}

/** `stopThreads` ends whatever is under way. */
export async function closeWork(
  { carrier, waitingRuns, uploads, ledger }: Work,
  stopThreads: () => Promise<unknown>,
): Promise<void> {
  await Promise.all([carrier.close(), waitingRuns.close(), uploads.close(), stopThreads()]);
  await ledger.close();
}
