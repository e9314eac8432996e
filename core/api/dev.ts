// What `minosmith dev` tells its page, as server-sent events with no name whose data is a `DevEvent` in JSON.
import type { Fault } from '../errors.ts';
import type { Stack } from '../stack/resolve.ts';

/** Relative to the page. */
export const DEV_EVENTS = 'api/dev/events';

/**
 * A page that connects gets the last good version, if there has been one, and then the error, if the files are
 * broken now. After that it gets an event for each save that changes something.
 */
export type DevEvent =
  /** `stack` holds the code of every plugin, ready for a `Session`. */
  | { type: 'version'; stack: Stack }
  /** `message` is the whole text, code frame included. `fault` is there when a line of a plugin is to blame. */
  | { type: 'error'; message: string; fault: Fault | null };

/** The name of an event whose data is a list of texts: what `check` says of the last version, if anything. */
export const DEV_WARNINGS = 'warnings';
