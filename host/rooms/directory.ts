import type { RoomListing } from '../../core/match/protocol.ts';

/** Which rooms there are. Processes that share one share their rooms. */
export interface Directory {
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
    put: async (listing) => void listings.set(listing.id, listing),
    remove: async (id) => void listings.delete(id),
    find: async (id) => listings.get(id),
    list: async () => [...listings.values()],
  };
}
