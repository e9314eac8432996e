// Spare tickets, so that a ranked game starts at once, and also while the server is out of reach.
import { TICKETS_AT_ONCE, type Ticket, type TicketReply } from '../../../core/api/scores.ts';
import { messageOf } from '../../../core/errors.ts';
import { ask, PATIENCE, statusOf } from '../../game/api.ts';
import { endQuiet } from '../../game/quiet.ts';
import { account, inTurn, loadAccount, refreshPlayer } from '../../ui/account/account.ts';
import { type SpareTicket, storageRoot, storesAt } from '../../ui/scores/stored.ts';

export interface Game {
  variant: string;
  hash: string;
}

interface Fetching {
  /** Gives the reason if no ticket came. */
  done: Promise<string>;
  /** The same, but it gives up early. It is shared, so that one slow request holds up only one game. */
  awaited?: Promise<string>;
}

const FEWEST_SPARES = 3;
const MOST_KEPT = 200;
/** A run made offline needs time to be sent before its ticket expires. */
const SPARE_LIFE_MS = 7 * 24 * 3600 * 1000;
const LONGEST_WAIT_MS = 2500;
export const NO_COOKIE = 'Ranked games need a cookie, which this browser does not keep.';
export const UNREACHABLE = 'The server could not be reached when this game began.';

const shelf = storesAt(storageRoot()).tickets;
const fetching = new Map<string, Fetching>();

/** True until the server has said who is playing. */
export function isOurs(ticket: Ticket | SpareTicket): boolean {
  const { player } = account.value;
  return player === undefined || ('player' in ticket && ticket.player === player?.id && !player.banned);
}

export async function isOursAfterAll(ticket: Ticket): Promise<boolean> {
  await loadAccount();
  return isOurs(ticket);
}

/** The oldest first. */
function spares({ hash }: Game): SpareTicket[] {
  return shelf
    .all()
    .filter((ticket) => ticket.hash === hash && isOurs(ticket) && ticket.expiresAt > Date.now() + SPARE_LIFE_MS)
    .sort((a, b) => a.expiresAt - b.expiresAt);
}

async function fetchTickets(game: Game): Promise<string> {
  if ((await loadAccount()).site === null || spares(game).length >= FEWEST_SPARES) return '';
  const request = { variant: game.variant, count: TICKETS_AT_ONCE };
  return inTurn(async () => {
    const { tickets } = await ask<TicketReply>('POST', 'api/tickets', request, PATIENCE);
    if (tickets[0].hash !== game.hash) return 'This game has been updated. Reload the page to play the new version.';
    if (!account.value.player) await refreshPlayer();
    const player = account.value.player?.id;
    if (!player) return NO_COOKIE;
    const newestFirst = shelf.all().sort((a, b) => b.expiresAt - a.expiresAt);
    for (const { id } of newestFirst.slice(MOST_KEPT)) shelf.remove(id);
    for (const ticket of tickets) shelf.put(ticket.id, { ...ticket, player });
    return '';
  });
}

/** Fetches more if few are left. */
export function stockTickets(game: Game): Fetching {
  const started = fetching.get(game.hash) ?? {
    done: fetchTickets(game)
      .catch((error) => (statusOf(error) === 0 ? UNREACHABLE : messageOf(error)))
      .finally(() => fetching.delete(game.hash)),
  };
  fetching.set(game.hash, started);
  return started;
}

function awaitTickets(game: Game): Promise<string> {
  endQuiet();
  const started = stockTickets(game);
  started.awaited ??= Promise.race([
    started.done,
    new Promise<string>((late) => setTimeout(late, LONGEST_WAIT_MS, UNREACHABLE)),
  ]);
  return started.awaited;
}

/** A ticket, which is never given out again, or else the reason why there is none. */
export async function takeTicket(game: Game): Promise<Ticket | string> {
  const reason = spares(game).length > 0 ? '' : await awaitTickets(game);
  const [ticket] = spares(game);
  if (!ticket) return reason;
  shelf.remove(ticket.id);
  stockTickets(game);
  return ticket;
}
