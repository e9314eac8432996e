// One connection to a room, with the bounds that keep it from harming any other.
import { type ErrorData, Refusal } from '../../core/errors.ts';
import { Allowance } from '../../core/match/allowance.ts';
import { type ClientMessage, ROOM_LIMITS, type ServerMessage } from '../../core/match/protocol.ts';
import { readClientMessage } from '../../core/match/read.ts';

/** A WebSocket of this process, or one that another process relays. */
export interface Socket {
  send(text: string): void;
  /** Lets what was sent go out first, if it soon can. */
  close(): void;
  /** Bytes that the other end has yet to take. */
  readonly buffered: number;
}

/** Where a connection's owner passes on what happens to it. Neither throws. */
export interface Inbox {
  message(text: string): void;
  closed(): void;
}

/** Who the cookie says is connecting. null for a stranger. */
export type Visitor = { id: string; name: string | null } | null;

const MOST_BUFFERED = 2 ** 20;
const FREE = new Set<ClientMessage['type']>(['play', 'ping']);

let lastId = 0;

export class Connection {
  readonly id: number = ++lastId;
  open = true;
  /** Called once, however it ends. */
  onClose: (() => void) | undefined;

  // The stretches allow for all that a stalled network lets through at once.
  private readonly messages = new Allowance(100 / 1000, 1000);
  private readonly bytes = new Allowance(32_000 / 1000, 4 * ROOM_LIMITS.messageBytes);
  private readonly commands = new Allowance(5 / 1000, 60);

  constructor(
    private readonly socket: Socket,
    readonly visitor: Visitor,
    readonly address: string,
  ) {}

  /** Throws a `Refusal` for a message that should end the connection. */
  read(text: string, now: number): ClientMessage {
    if (text.length > ROOM_LIMITS.messageBytes)
      throw new Refusal(
        'over-limit',
        { what: 'message-bytes', limit: ROOM_LIMITS.messageBytes },
        'A message is over the limit of 64 KB.',
      );
    if (!this.messages.spend(1, now) || !this.bytes.spend(text.length, now))
      throw new Refusal('too-often', { what: 'messages' }, 'Too many messages: the limit is 100, or 32 KB, a second.');
    const message = readClientMessage(text);
    if (!FREE.has(message.type) && !this.commands.spend(1, now))
      throw new Refusal('too-often', { what: 'commands' }, 'Too many commands: the limit is 5 a second.');
    return message;
  }

  say(message: ServerMessage): void {
    this.send(JSON.stringify(message));
  }

  send(text: string): void {
    if (!this.open) return;
    if (this.socket.buffered > MOST_BUFFERED)
      this.dismiss(
        { code: 'slow-connection', values: {}, message: 'Your connection is too slow for this room.' },
        true,
      );
    else this.socket.send(text);
  }

  dismiss({ code, values, message }: ErrorData, retry = false): void {
    if (!this.open) return;
    this.socket.send(JSON.stringify({ type: 'closed', code, values, message, retry } satisfies ServerMessage));
    this.socket.close();
    this.closed();
  }

  closed(): void {
    if (!this.open) return;
    this.open = false;
    this.onClose?.();
  }
}
