// All that differs between one process and several. host/redis has the other of each.

import type { Logger } from 'pino';
import { Refusal } from '../../core/errors.ts';
import { type Directory, localDirectory } from '../rooms/directory.ts';
import type { Rooms } from '../rooms/rooms.ts';
import type { Threads } from '../workers/threads.ts';
import { localVerifier, type Verifier } from '../workers/verifier.ts';
import { type Limiter, localLimiter } from './limiter.ts';
import { localNotices, type Notices } from './notices.ts';
import type { Probes } from './readiness.ts';
import type { Settings } from './site.ts';

/** Leads to a room wherever it lives. Closing it closes this process's rooms. */
export type Gateway = Pick<Rooms, 'connect' | 'close'>;

export interface Services {
  limiter: Limiter;
  notices: Notices;
  verifier: Verifier;
  directory: Directory;
  gatewayTo(rooms: Rooms): Promise<Gateway>;
  probes: Probes;
  close(): Promise<void>;
}

export type OpenServices = (settings: Settings, log: Logger, now: () => number, threads: Threads) => Promise<Services>;

export async function localServices(
  { workers }: Settings,
  _log: Logger,
  now: () => number,
  threads: Threads,
): Promise<Services> {
  if (workers === 0)
    throw new Refusal(
      'wrong-value',
      { field: '--workers' },
      'With --workers 0 nothing would verify runs. Give at least 1, or add --redis.',
    );
  return {
    limiter: localLimiter(now),
    notices: localNotices(),
    verifier: localVerifier(threads),
    directory: localDirectory(),
    gatewayTo: async (rooms) => rooms,
    probes: {},
    close: async () => {},
  };
}
