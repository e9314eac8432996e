import type { RoomSettings } from '../match/protocol.ts';

interface KeptRoom extends RoomSettings {
  id: string;
  /** Why its game cannot be played today. */
  problem: string | null;
}

/** `GET api/me/rooms`. */
export interface KeptRoomsReply {
  rooms: KeptRoom[];
  /** How many one player may keep. */
  limit: number;
}
