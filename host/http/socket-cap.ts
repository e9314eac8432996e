// How many WebSockets this process holds, in all and for each address.
import type { ErrorData } from '../../core/errors.ts';
import { Connection, type Inbox, type Socket } from '../rooms/connection.ts';
import type { Settings } from './site.ts';

/** Before `--rate-limit` scales it. Enough for a school behind one router. */
const AN_ADDRESS = 200;

export class SocketCap {
  count = 0;
  private readonly byAddress = new Map<string, number>();

  constructor(private readonly settings: Pick<Settings, 'sockets' | 'rateLimit'>) {}

  /** One too many is told so on the socket, as a browser does not show a page why an upgrade was refused. */
  admit(address: string, socket: Socket, connect: () => Inbox): Inbox {
    const { sockets, rateLimit } = this.settings;
    const allowed = Math.ceil(AN_ADDRESS * rateLimit) || Infinity;
    if ((this.byAddress.get(address) ?? 0) >= allowed)
      return turnAway(
        socket,
        {
          code: 'over-limit',
          values: { what: 'connections', limit: allowed },
          message: `Too many connections from your address: the limit is ${allowed}.`,
        },
        false,
      );
    // The next try may reach another process.
    if (this.count >= sockets)
      return turnAway(
        socket,
        { code: 'busy', values: {}, message: 'The server is full. Try again in a moment.' },
        true,
      );
    const inbox = connect();
    this.add(address, 1);
    return {
      message: (text) => inbox.message(text),
      closed: () => {
        this.add(address, -1);
        inbox.closed();
      },
    };
  }

  private add(address: string, change: number): void {
    const held = (this.byAddress.get(address) ?? 0) + change;
    if (held > 0) this.byAddress.set(address, held);
    else this.byAddress.delete(address);
    this.count += change;
  }
}

function turnAway(socket: Socket, why: ErrorData, retry: boolean): Inbox {
  new Connection(socket, null, '').dismiss(why, retry);
  return { message() {}, closed() {} };
}
