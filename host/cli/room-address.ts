// Reading a room's link, as people paste it.
import { InvalidArgumentError } from 'commander';

export interface RoomAddress {
  /** For `siteRoot`. Left out for a bare id. */
  site?: string;
  id: string;
}

/** What a chat or a sentence puts around a link. */
const WRAPPING = /^[\s<("'`]+|[\s>)"'`.,;!]+$/g;
/** Such a host seldom has a certificate. */
const PLAIN_HOST = /^(localhost|[\d.]+|\[[\da-f:]+\]|[^/?]+:\d+)([/?]|$)/i;

export function roomAddress(given: string): RoomAddress {
  // A shell that escapes a pasted link leaves the backslashes in, between quotes.
  const text = given.replace(WRAPPING, '').replaceAll('\\', '');
  if (/^[\da-f]{16}$/.test(text)) return { id: text };
  const link = /^\w+:\/\//.test(text) ? text : `${PLAIN_HOST.test(text) ? 'http' : 'https'}://${text}`;
  if (/^https?:/i.test(link) && URL.canParse(link)) {
    const { origin, pathname, searchParams } = new URL(link);
    const id = searchParams.get('room');
    if (id && /^[\w-]+$/.test(id)) return { site: origin + pathname.replace(/\/*$/, '/'), id };
    if (searchParams.has('match')) throw new InvalidArgumentError("That is a finished match. Give the room's link.");
  }
  throw new InvalidArgumentError("It must be a room's link, such as https://example.org/?room=0123456789abcdef.");
}
