// Finding an opponent. docs/quick-play.md lists the routes.

/** `GET api/quick`. */
export interface Queues {
  /** In the host's order. `queue` is a variant, and `waiting` counts the people who search in it now. */
  queues: { queue: string; waiting: number }[];
}

/** One player's search for an opponent. It lasts as long as it is asked about every few seconds. */
export interface Search {
  id: string;
  queue: string;
  waitedMs: number;
  /** The level of the bot that is on offer, or null until the wait has been long enough. */
  botLevel: number | null;
  /** Where the match is, once there is an opponent. */
  room: string | null;
}
