// Joins the rooms' chat to the rest of a site.
import type { ChatServices } from '../rooms/chat/chat.ts';
import { limitAddress } from './limits.ts';
import type { Site } from './site.ts';
import { within } from './within.ts';

/** A database that takes longer holds up no line. */
const BAN_MS = 1000;

/** Undefined if chat is off. */
export function chatServices(
  site: Pick<Site, 'settings' | 'store' | 'limiter' | 'log' | 'now'>,
): ChatServices | undefined {
  if (site.settings.chat === 'off') return undefined;
  const { reports } = site.store;
  return {
    limit: (address, kind) => limitAddress(site, address, kind),
    isBanned: (author) => within(BAN_MS, reports.isBanned(author)).catch(() => false),
    report: (line) => reports.add(line, site.now()),
    second: (id) => reports.second(id),
    onError: (err) => site.log.error({ err }, "A room's chat failed."),
  };
}
