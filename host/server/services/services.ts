// All that differs between one process and several. host/shared has the other of each.
import { Refusal } from '../../../core/errors.ts';
import { type Directory, localDirectory } from '../../rooms/directory.ts';
import type { Rooms } from '../../rooms/rooms.ts';
import type { Probes } from '../readiness.ts';
import type { Settings } from '../site.ts';
import { type Limiter, localLimiter } from './limiter.ts';
import { localNotices, type Notices } from './notices.ts';
import { localVerifier, type Verifier } from './verifier.ts';

/** Leads to a room wherever it lives. Closing it closes this process's rooms. */
export type Door = Pick<Rooms, 'connect' | 'close'>;

export interface Services {
  limiter: Limiter;
  notices: Notices;
  verifier: Verifier;
  directory: Directory;
  doorTo(rooms: Rooms): Promise<Door>;
  probes: Probes;
  close(): Promise<void>;
}

export function localServices({ workers, queue }: Settings, now: () => number): Services {
  if (workers === 0) throw new Refusal('With --workers 0 nothing would verify runs. Give at least 1, or add --redis.');
  const verifier = localVerifier(workers, queue);
  return {
    limiter: localLimiter(now),
    notices: localNotices(),
    verifier,
    directory: localDirectory(),
    doorTo: async (rooms) => rooms,
    probes: {},
    close: verifier.close,
  };
}
