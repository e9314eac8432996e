import { randomBytes } from 'node:crypto';
import type { RoomListing } from '../../core/match/protocol.ts';

/** Which rooms there are. Processes that share one share their rooms. */
export interface Directory {
  /** This process. */
  readonly home: string;
  /** True only if that other process is known to have stopped. */
  isGone(home: string): Promise<boolean>;
  /** Adds a room of this process, or brings its listing up to date. */
  put(listing: RoomListing): Promise<void>;
  remove(id: string): Promise<void>;
  find(id: string): Promise<RoomListing | undefined>;
  /** Private rooms too. */
  list(): Promise<RoomListing[]>;
}

export function localDirectory(): Directory {
  const listings = new Map<string, RoomListing>();
  return {
    home: randomBytes(8).toString('hex'),
    isGone: async () => true,
    put: async (listing) => void listings.set(listing.id, listing),
    remove: async (id) => void listings.delete(id),
    find: async (id) => listings.get(id),
    list: async () => [...listings.values()],
  };
}
